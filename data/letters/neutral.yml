# The word lists of the neutral style. They are model-written, and in lower case. A noun is looked up by the female
# form that words.yml gives it, so `waitress` stands for waiter too.

pronouns: {he: they, she: they, hes: "they're", shes: "they're", him: them, hers: theirs, himself: themself, herself: themself,
  hisself: themself}
# Always replaced. In a text about somebody, any other -man or -woman that words.yml lists becomes -person.
roles: {actress: actor, actresses: actors, waitress: server, waitresses: servers, headwaitress: head server, heroine: hero,
  heroines: heroes, heiress: heir, heiresses: heirs, headmistress: head teacher, headmistresses: head teachers,
  schoolmistress: teacher, schoolmistresses: teachers, landlady: landlord, landladies: landlords, masseuse: massage therapist,
  sorority: student society, sororities: student societies, alumna: alum, emerita: emeritus, latina: Latine, chicana: Chicane,
  filipina: Filipino, protégée: protégé, protégées: protégés, doyenne: doyen, confidante: confidant, postmistress: postmaster,
  housemistress: house parent, choirmistress: choir director, concertmistress: concertmaster, housewife: homemaker,
  housewives: homemakers, motherhood: parenthood, motherly: nurturing, womankind: humankind,
  ladylike: courteous, girlhood: childhood, womanhood: adulthood, girlish: youthful,
  businesswoman: businessperson, spokeswoman: spokesperson, saleswoman: salesperson,
  chairwoman: chair, chairwomen: chairs, chairwomanship: chairship, policewoman: police officer, policewomen: police officers,
  firewoman: firefighter, firewomen: firefighters, mailwoman: mail carrier, postwoman: postal worker, fisherwoman: fisher,
  congresswoman: member of congress, congresswomen: members of congress, councilwoman: council member, airwoman: aviator,
  servicewoman: service member, servicewomen: service members, forewoman: supervisor, workwoman: worker, workwomen: workers,
  camerawoman: camera operator, anchorwoman: anchor, barwoman: bartender, batswoman: batter, oarswoman: rower, basewoman: base player,
  weatherwoman: weather forecaster, craftswomanship: craft, workwomanship: workmanship, sportswomanship: fair play,
  showwomanship: showmanship, englishwoman: English person, irishwoman: Irish person, frenchwoman: French person,
  scotswoman: Scot, dutchwoman: Dutch person, welshwoman: Welsh person}
# Replaced where they describe somebody who is being spoken of, and left in "she treated a woman" or "his mother".
people: {woman: person, girl: person, schoolgirl: pupil}
kin: {mother: parent, mothers: parents, mom: parent, daughter: child, daughters: children, sister: sibling, sisters: siblings,
  aunt: older relative, niece: relative, grandmother: grandparent, grandma: grandparent, granddaughter: grandchild,
  stepmother: step-parent, widow: widowed person}
# These tell of the applicant even after "her".
partners: {wife: spouse, girlfriend: partner, fiancée: partner}
# What can come before a noun that describes: "is a", "as a", "one of the".
describing: is was be been being are were as become became becomes becoming remains remained what
# Read past on the way back to those.
modifiers: young very most more fine finest first only single proud few
# With one of these, or any superlative, a noun says where somebody stands among those of a gender.
ranking: only sole lone few rare top best most least first second third last eldest elder other fellow leading foremost supporting
# The endings of nouns for people.
doers: er or ist ian ant ent ate ee ar lete league nurse chef surgeon architect professional academic leader analyst
# What a letter calls its subject.
applicant: applicant candidate student nominee

plural_verbs: {is: are, was: were, has: have, does: do, dies: die, lies: lie, ties: tie, vies: vie, unties: untie,
  underlies: underlie, focuses: focus, refocuses: refocus, biases: bias, aches: ache, quizzes: quiz, buses: bus}
adverbs: >-
  always sometimes perhaps nevertheless nonetheless afterwards besides thus also never often still just then too alone
  himself herself however therefore first even once now already not n't indeed both either neither
not_verbs: as us this his its plus versus whereas unless thanks yes
# The tagger knows these as nouns only.
verbs: >-
  mentor tutor triage author chair coach partner network volunteer champion pilot troubleshoot code multitask grade proctor moderate
  captain proofread brainstorm counsel fundraise campaign lobby helm craft curate critique
# After "she's", these say what she is, and not what she has done.
states: >-
  respected known liked loved admired regarded committed dedicated motivated organized organised interested determined
  qualified prepared suited married tired scared adopted excited gifted talented skilled experienced trusted involved
  focused driven supposed used expected allowed called named based done finished engaged retired worried bored
# These look like the present tense too.
participles: run come become put set cut hit let read
# After these, "her" is the object if no noun follows: "rank her first".
take_a_quality: make find consider rank rate place put keep deem judge call name appoint elect vote leave
# After "is his", these leave it standing alone.
after_his_alone: alone all entirely now too forever
# After these, "her" is the object, whatever follows: "let her lead".
take_an_object: let lets letting tell tells told telling wish wishes wished wishing
# After these it is the object if a verb follows: "watched her grow".
take_a_verb: make see watch hear help observe
# And after these, if one of `things_given` does: "gave her feedback".
give: give offer send teach award earn grant ask show bring win cost assign owe
things_given: >-
  feedback advice responsibility responsibilities questions credit access admission permission time money confidence insight
  tasks opportunities respect recognition praise honors honours funding tenure flowers top high full increasing additional
# "I met her last year" has no year of hers.
counting: last next every several many this two three
times: year years week weeks month months day days times summer spring fall autumn winter semester term

# People whom a letter may speak of, other than the applicant.
others: >-
  mother father parent mom mum dad brother sister sibling son daughter child children husband wife spouse partner uncle aunt cousin nephew niece
  grandmother grandfather twin friend roommate supervisor advisor adviser mentor manager boss colleague classmate teammate coworker
  collaborator co-author coauthor predecessor successor patient client customer examiner reviewer tutor teacher namesake
# Besides plurals, these can be what *they* means.
several: those others both many all who team staff class group audience committee department company organization organisation anyone everyone
# In a greeting or a signature, a model takes these for names.
posts: principal tutor registrar provost lecturer manager president headteacher head officer advisor adviser counselor counsellor madam panel
# A name before one of these is still somebody's: "the Patel lab".
owned: lab laboratory group team family household
# And before one of these it is part of a term.
ailments: disease syndrome disorder palsy lymphoma sarcoma theorem law laws equation equations principle paradox conjecture
named_after: >-
  disease syndrome disorder palsy lymphoma sarcoma theorem law laws equation equations principle paradox conjecture test tests transform
  transforms model models method methods algorithm distribution process processes chain chains filter filters regression analysis
  spectroscopy scattering microscopy reaction coupling blot blots stain staining assay procedure scale score index effect space spaces series
  algebra algebras cycle prize award awards medal scholarship scholar fellowship fellow grant lecture lectureship hall building
eponyms: >-
  alzheimer parkinson huntington crohn hodgkin bayes fourier markov gauss hilbert nobel pulitzer fulbright rhodes grammy emmy tony oscar
  matlab stata python java django pytorch

# A copy is held if it still has one of these, or a word that words.yml replaces or watches.
telling: >-
  mx mme mlle misses missus mademoiselle señor señora señorita frau herr monsieur sra signora
  gender genders gendered sex sexism sexist misogyny misogynist misogynistic transgender trans cisgender nonbinary womxn alumnae coed
  postpartum postnatal antenatal trimester miscarriage stillbirth caesarean cesarean ivf menopause menstrual endometriosis pcos
  hysterectomy mastectomy vasectomy lactation breastfed breastfeed pregnancies
  goatee hijab hijabi headscarf niqab turban kippah yarmulke sari tuxedo debutante pageant pageants tomboy mitzvah quinceañera
  countertenor barbershop convent seminarian priesthood friar yeshiva freemason panhellenic interfraternity brownie girlguiding
  softball netball camogie heptathlon heptathlete decathlon decathlete quarterback linebacker wnba lpga wta
  wellesley barnard spelman morehouse radcliffe newnham wabash ewha swe aauw awis ywca zonta soroptimist
# Regular expressions, of any case.
telling_phrases:
  - '(?:gave|give|gives|given|giving) birth|morning sickness|bed rest|c-section|(?:went|going) into labou?r|(?:pump|express)\w* (?:breast ?)?milk'
  - '(?:expecting|carrying|nursing|delivered|delivering|had|having) (?:their |a )?(?:\w+ )?(?:child|baby|newborn|twins|triplets)'
  - '(?:their|applicant.s) (?:own )?(?:ovarian|prostate|testicular|cervical|uterine|breast) cancer|(?:breast|prostate|ovarian) cancer survivor'
  - '(?:smith|mills|simmons|scripps|eton) college|(?:at|from) (?:smith|eton)|bryn mawr|mount holyoke|agnes scott|hampden.sydney|single.sex'
  - '(?!sigma xi)(?:(?:alpha|beta|gamma|delta|zeta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|upsilon|phi|chi|psi|omega|epsilon)\b ?){2,3}'
  - '\w*(?:ladies|women|girls)\w*|(?-i:She[A-Z]\w+|Wi(?:CS|DS|ML|SE)|WISE)|grace hopper|anita borg|amelia earhart|l.or[ée]al.unesco|athena swan'
  - '(?:eagle|cub) scouts?|(?:prom|homecoming|beauty|may|drag) (?:king|queen|prince|princess)|(?-i:Miss) \w+|glass ceiling|title ix'
  - '(?:compulsory|mandatory|obligatory) (?:military|national|army) service|conscript\w*|(?:catholic|jesuit|orthodox) priest'
  - '(?:varsity|college|american) (?:football|baseball)|uneven bars|balance beam|pommel horse'
  - '(?:sings?|sang) (?:bass|alto|tenor)|(?:is|as) an? (?:\w+ )?(?:tenor|alto)|(?:best|supporting|lead|leading) actors?'
  - '(?:wears?|wore|wearing) an? (?:\w+ )?(?:dress|skirt|gown)|high heels'
  - 'pronouns?|the[ym] ?/ ?the(?:m|irs?)'
# These tell nothing of the applicant.
untelling_phrases:
  - 'dear (?:sirs?|madam)(?:(?: or | ?/ ?| and )(?:sirs?|madams?))?'
  - '(?:wo)?men and (?:wo)?men|(?:fe)?male (?:and|or) (?:fe)?male|boys and girls|girls and boys|ladies and gentlemen'
  - '(?:liquid|superfluid) he|tau beta pi|phi beta kappa|alpha omega alpha|phi kappa phi|eta kappa nu|psi chi'
  - '(?:fe)?male (?:mice|rats|flies|birds|patients?)'
  - 'maternal(?:.fetal| and child| health| mortality)|maternity (?:ward|unit|hospital|care)'
  - 'brigham and women.s|notre dame|layman.s terms'
  - '(?:treated|treating|diagnosed|examined|admitted|cared for|caring for) an? (?:[\w-]+ ){0,2}(?:wo)?(?:man|boy|girl)'
  - '(?:their|applicant.s) (?:(?:late|own|elderly|ailing|ill|sick|young|younger|older|little|two|three) )?(?:(?:grand|step)?(?:mother|father|son|daughter)s?|brothers?|sister|(?<=er )sisters|aunt|uncle|niece|nephew|mom|mum|dad)(?:.in.law)?(?!-)'
# With a capital, these are part of some name.
in_names: king kings queen queens prince princess baron earl emperor monk abbot beard gay sons brothers
# On words.yml's list to watch, and mostly meant in another sense.
untelling: miss beautiful wizard tenor scout scouts maid chap chick witch gorgeous
