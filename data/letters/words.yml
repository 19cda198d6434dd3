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
  grandmother: grandfather
  grandma: grandpa granddad grandad granny
  granddaughter: grandson
  stepmother: stepfather
  stepmom: stepdad
  stepdaughter: stepson
  stepsister: stepbrother
  godmother: godfather
  goddaughter: godson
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
  grandmotherly: grandfatherly
  mothered: fathered
  maternal: paternal
  maternity: paternity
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
  schoolgirl: schoolboy
  madam: sir dame madame ma'am maam
roles:
  actress: actor
  waitress: waiter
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
  sportswomanship: sportsmanship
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
  benefactor: benefactress
  songwriter: songstress
plurals:
  kinship:
    mothers: fathers
    moms: dads mums
    daughters: sons
    sisters: brothers brethren
    wives: husbands
    aunts: uncles
    nieces: nephews
    grandmothers: grandfathers
    grandmas: grandpas
    granddaughters: grandsons
    stepmothers: stepfathers
    stepdaughters: stepsons
    stepsisters: stepbrothers
    godmothers: godfathers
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
    landladies: landlords
    cowgirls: cowboys
    sororities: fraternities frats
    latinas: latinos
    alumni: alumnae
    hosts: hostesses
    stewards: stewardesses
    priests: priestesses
    gods: goddesses
    dukes: duchesses

# Each of these takes -man, -men, -woman and -women.
compounds: >-
  air alder anchor assembly bar base bats business camera chair church clergy committee congress council country
  crafts crew defense delivery dutch english fire fisher fore french front funny handy horse infantry irish
  journey jury kins lay line mad mail marks middle news newspaper noble ombuds patrol police post repair sales
  scots service show spokes sports states strong stunt super towns trades weather welsh wing work yachts

titles:
  # Before a name, these all become Ms.
  gendered: mr mrs ms miss mx mister sir dame lord lady madam madame
  neutral: dr drs doctor prof professor rev reverend capt captain lt col sgt coach
  # The ones that take a full stop.
  short: mr mrs ms mx dr drs prof rev capt lt col sgt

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

# Left as they are, in exactly this spelling. The paper's letters are medical.
protected: [LAD, SIRS, SIS, GAL, MEN 1, MEN 2, MEN type, MEN syndrome, bundle of His, Bundle of His, His-Purkinje,
  His bundle pacing, Notre Dame, King's College, Isle of Man]
# After "his", these start a description and not a clause.
his_phrases: [as yet, at times, and my, and her, and his, and our, and your, and their]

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
