# The de-gendering's word lists. They are model-written, and in lower case.

# `replacement: the words that become it`. Plurals are listed apart, since a possessive differs.
pronouns:
  she: he
  shes: hes
  her: him
  herself: himself hisself
kinship:
  mother: father
  mom: dad mum papa mama momma
  mommy: daddy
  daughter: son
  sister: brother
  sis: bro
  wife: husband hubby
  aunt: uncle auntie
  niece: nephew
  grandma: grandpa granddad grandad grandmom granny gramps
  girlfriend: boyfriend
  fiancée: fiancé fiance fiancee
  bride: bridegroom groom
  widow: widower
  housewife: househusband
  matriarch: patriarch
  motherhood: fatherhood
  sisterhood: brotherhood
  motherly: fatherly
  sisterly: brotherly
  mothered: fathered
  maternal: paternal
  maternity: paternity
  mothering: fathering
  motherless: fatherless
  matriarchal: patriarchal
  sororal: fraternal
  wifely: husbandly
  divorcée: divorcé divorcee
  bridesmaid: groomsman
people:
  woman: man guy gentleman gent lady lord gal dude fella bloke gentlewoman
  girl: boy lad lass
  female: male
  feminine: masculine
  femininity: masculinity
  womanly: manly
  ladylike: gentlemanly
  womanhood: manhood
  girlhood: boyhood
  girlish: boyish
  girlishly: boyishly
  womanliness: manliness
  schoolgirl: schoolboy
  womankind: mankind
  madam: sir dame madame ma'am maam
roles:
  actress: actor
  waitress: waiter
  headwaitress: headwaiter
  heroine: hero
  heiress: heir
  queen: king
  princess: prince
  empress: emperor
  baroness: baron
  countess: earl
  viscountess: viscount
  marchioness: marquess marquis marquise
  sorceress: sorcerer
  czarina: czar tsar tsarina
  abbess: abbot
  nun: monk
  headmistress: headmaster
  landlady: landlord
  masseuse: masseur
  cowgirl: cowboy
  sorority: fraternity frat
  alumna: alumnus
  emerita: emeritus
  latina: latino
  chicana: chicano
  filipina: filipino
  blonde: blond
  protégée: protégé protege protegee
  enchantress: enchanter
  doyenne: doyen
  confidante: confidant
  brunette: brunet
  schoolmistress: schoolmaster
  postmistress: postmaster
  housemistress: housemaster
  choirmistress: choirmaster
  concertmistress: concertmaster
  maidservant: manservant
  # Here the male form is also the neutral one, so the female form goes to it.
  host: hostess
  steward: stewardess
  priest: priestess
  god: goddess
  duke: duchess
  author: authoress
  poet: poetess
  comedian: comedienne
  sculptor: sculptress
  patron: patroness
  benefactor: benefactress benefactrix
  songwriter: songstress
  usher: usherette
  executor: executrix
  administrator: administratrix
  testator: testatrix
  aviator: aviatrix
  mediator: mediatrix
  editor: editrix editress
  proprietor: proprietress proprietrix
  manager: manageress
  mayor: mayoress
  conductor: conductress
  instructor: instructress
  director: directress
  ambassador: ambassadress
  founder: foundress
  inventor: inventress
  hunter: huntress
  shepherd: shepherdess
  deacon: deaconess
  prophet: prophetess
  murderer: murderess
  adventurer: adventuress
  millionaire: millionairess
  peer: peeress
  prior: prioress
  virtuoso: virtuosa
  chauffeur: chauffeuse
  singer: chanteuse
  dr: dra
  tempter: temptress
  seducer: seductress
  tailor: tailoress
  lion: lioness
  tiger: tigress
plurals:
  kinship:
    mothers: fathers
    moms: dads mums
    daughters: sons
    sisters: brothers brethren
    wives: husbands
    aunts: uncles
    nieces: nephews
    grandmas: grandpas granddads grannies
    mommies: daddies
    fiancées: fiancés fiances fiancees
    girlfriends: boyfriends
    brides: bridegrooms grooms
    widows: widowers
    housewives: househusbands
  people:
    women: men guys gentlemen gents ladies lords gals dudes fellas blokes
    womens: mens
    girls: boys lads lasses
    females: males
    schoolgirls: schoolboys
    madams: sirs
  roles:
    actresses: actors
    waitresses: waiters
    heroines: heroes
    heiresses: heirs
    queens: kings
    princesses: princes
    empresses: emperors
    baronesses: barons
    countesses: earls
    viscountesses: viscounts
    nuns: monks
    headmistresses: headmasters
    schoolmistresses: schoolmasters
    authors: authoresses
    ushers: usherettes
    comedians: comediennes
    patrons: patronesses
    poets: poetesses
    landladies: landlords
    cowgirls: cowboys
    sororities: fraternities frats
    latinas: latinos
    alumni: alumnae
    emeriti: emeritae
    protégées: protégés proteges protegees
    executors: executrices
    masseuses: masseurs
    abbesses: abbots
    sorceresses: sorcerers
    filipinas: filipinos
    chicanas: chicanos
    hosts: hostesses
    stewards: stewardesses
    priests: priestesses
    gods: goddesses
    dukes: duchesses

# A word of kinship may have any of these before it.
kin_prefixes: grand greatgrand great step god half

# Each of these takes -man, -men and -manship, which become -woman, -women and -womanship. With any other stem,
# the female form goes to the male one, since "-man" alone may be a human or a German.
compounds: >-
  air alder anchor assembly bar base bats business camera chair church clergy committee congress council country
  crafts crew defense delivery dutch english fire fisher fore french front funny handy horse infantry irish
  journey jury kins lay line mad mail marks middle news newspaper noble ombuds patrol police post repair sales
  scots service show sound spokes sports states strong stunt super towns trades weather welsh wing work yachts
  drafts draughts gun herds hunts lines milk oars outdoors swords watch woods
# And these take -boy and -boys.
boy_compounds: altar ball bat bell bus choir delivery fan farm news office paper poster stable

titles:
  # Before a name, these all become Ms.
  gendered: >-
    mr mrs ms miss mx mister sir dame lord lady madam madame herr frau fräulein monsieur mademoiselle mme mlle
    señor señora señorita senor senora senorita sra srta senhor senhora signor signore signora signorina meneer
    fraulein doña dona
    mevrouw dhr mevr shri smt shrimati
  neutral: dr drs dra doctor prof professor rev reverend capt captain lt col sgt coach
  # The ones that take a full stop.
  short: mr mrs ms mx dr drs dra prof rev capt lt col sgt mme mlle sra srta dhr mevr smt

names:
  particles: van von de der den del della di da dos du la le al el bin bint binti ibn ben ter
  suffixes: jr sr ii iii iv
  degrees: md do phd ph ms msc mph mba ma ba bs bsc rn np pa jd edd dds mbbs frcp facp facs esq
  # A capitalised word that ends a name, and is no part of it.
  after: >-
    university college school institute academy hospital medical center centre clinic foundation award awards
    prize medal scholarship fellowship society association department program programme hall library museum
    theatre theater street avenue road county city state show company committee board director chair chief
    associate assistant clinical emeritus emerita monday tuesday wednesday thursday friday saturday sunday
    residency internship clerkship application applicant candidate recommendation reference letter evaluation
    medicine surgery attending resident student
  # A name column that has one of these names nobody.
  not_people: unknown anonymous redacted various committee faculty department office staff program programme
  closings: you thanks sincerely regards faithfully respectfully cordially truly yours wishes best warmly gratefully
  # A title after one of these is a noun: "a great prof. Lectures are…"
  before_a_noun: a an the this that great good best worst bad awesome excellent amazing nice horrible terrible favorite
  # In a heading in capitals, a name follows these.
  before_a_name: for re of recommend recommending applicant candidate name subject regarding
  dates: january february march april may june july august september october november december jan jun summer autumn
  before_a_date: in since until during last this next early late mid every
  before_the_verb_miss: i we you they ll d t to will would not never really gonna also already all dont

grammar:
  determiners: a an the this that these those my your our their its his her him hers every each any some no
  pronouns: i me you he she it we us they them there who whom whose which what everyone everything nobody
  prepositions: >-
    of in on at to for from with by as into onto about under over through during without within after before
    between than
  conjunctions: and or but nor if because although though while when where whether unless since so however
  auxiliaries: is isn was wasn are aren were weren has hasn had hadn have does doesn did didn would could should can will
  other: not be yes please thank thanks dear how why also too overall
  # Past tenses that cannot stand before a noun.
  pasts: >-
    became began broke brought came chose drew drove fell gave got grew knew met ran rose said sang saw sat spoke
    stood taught told took went won wrote led made kept felt
  # These can follow "his" at the start of a noun phrase: "his will", "his before and after", "his so called".
  start_a_noun: will can every before after over under in on so no not thank thanks overall yes dear rose saw a

# What comes before a word that may be an unlisted name, and tells whether it is one.
before_a_person: [recommend, recommending, endorse, endorsing, nominate, nominating, known, met, supervised,
  supervising, mentored, mentoring, introduce, thank, re, named, behalf of, support of, candidacy of, application of,
  recommendation of, letter for, write for, writing for, reference for, recommendation for, vouch for, write about,
  writing about, name is]
before_a_thing: >-
  at in from into near attended attends joined visited left speaks spoke studied studies uses used using plays played

# After these, "his" stands alone though a preposition or a clause follows: "a friend of his from school".
before_his_alone: of than like unlike as is was are were be been not entirely all
# After "his", these start a description and not a clause.
his_phrases: [as yet, as of, at times, at home, at risk, by now, for profit, from scratch, go to, to do, to date, of late,
  and my, and her, and his, and our, and your, and their]

# Reported where they remain, and never replaced: each often means something else, or has no counterpart.
watch: >-
  miss mistress maiden maid bachelorette spinster governess seamstress ballerina diva witch wizard chick chap
  pregnant pregnancy breastfeeding childbirth beard bearded mustache moustache handsome beautiful gorgeous
  scout scouts lesbian gay feminist feminism macho soprano mezzo contralto tenor baritone née nee bitch bastard
watch_endings: man men woman women boy boys girl girls ess esses ette trix lady lord
# Words with those endings that say nothing of gender.
harmless: >-
  human humans inhuman superhuman german roman ottoman shaman talisman freshman freshmen underclassman
  underclassmen upperclassman upperclassmen acumen abdomen specimen regimen omen amen ramen lumen semen stamen
  access address assess bless business chess compress confess congress depress digress distress dress excess
  express guess impress less mess obsess oppress possess press process profess progress prowess recess reassess
  stress success suppress finesse fortress mattress duress abscess asses etiquette palette cassette cigarette
  silhouette vignette gazette roulette baguette omelette pipette matrix
