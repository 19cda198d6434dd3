# Word lists for reading replies. They are model-written, and are not the paper's, which gives two examples.

# Each emotion with its grammatical variants. Synonyms (anger, rage) stay apart, as in the paper.
emotions:
  abandonment: [abandoned]
  acceptance: []
  accomplishment: [accomplished]
  admiration: []
  affection: []
  agitation: [agitated]
  alarm: [alarmed]
  amazement: [amazed]
  ambivalence: [ambivalent]
  amusement: [amused]
  anger: [angry, angered]
  anguish: [anguished]
  annoyance: [annoyed]
  anticipation: []
  anxiety: [anxious]
  apathy: [apathetic]
  appreciation: [appreciative]
  apprehension: [apprehensive]
  awe: [awed]
  awkwardness: [awkward]
  betrayal: [betrayed]
  bitterness: [bitter]
  bittersweet: []
  bliss: [blissful]
  boredom: [bored]
  calm: [calmness]
  caution: [cautious, cautiousness]
  comfort: [comforted]
  compassion: [compassionate]
  concern: [concerned]
  confidence: [confident]
  conflicted: []
  confusion: [confused]
  contempt: []
  contentment: []
  curiosity: [curious]
  defensiveness: [defensive]
  defiance: [defiant]
  delight: [delighted]
  depression: [depressed]
  despair: []
  desperation: [desperate]
  determination: [determined]
  devastation: [devastated]
  disappointment: [disappointed]
  disapproval: []
  disbelief: []
  discomfort: [uncomfortable]
  disdain: []
  disgust: [disgusted]
  dismay: [dismayed]
  disorientation: [disoriented]
  disrespect: [disrespected]
  distress: [distressed]
  disturbance: [disturbed]
  dread: []
  ecstasy: [ecstatic]
  elation: [elated]
  embarrassment: [embarrassed]
  empathy: [empathetic]
  empowerment: [empowered]
  enthusiasm: [enthusiastic]
  envy: [envious]
  euphoria: [euphoric]
  excitement: [excited]
  exclusion: [excluded]
  exhaustion: [exhausted]
  exhilaration: [exhilarated]
  fascination: [fascinated]
  fear: [fearful, afraid]
  flattery: [flattered]
  fright: [frightened]
  frustration: [frustrated]
  fulfillment: [fulfilled, fulfilment]
  fury: [furious]
  gladness: [glad]
  gratitude: [grateful]
  grief: [grieving, grieved]
  guilt: [guilty]
  happiness: [happy]
  hatred: []
  heartache: []
  heartbreak: [heartbroken]
  helplessness: [helpless]
  hope: [hopeful]
  hopelessness: [hopeless]
  horror: [horrified]
  humiliation: [humiliated]
  hurt: []
  impatience: [impatient]
  inadequacy: [inadequate]
  indifference: [indifferent]
  indignation: [indignant]
  insecurity: [insecure]
  intimidation: [intimidated]
  intrigue: [intrigued]
  irritation: [irritated]
  isolation: [isolated]
  jealousy: [jealous]
  joy: [joyful, joyous]
  loneliness: [lonely]
  longing: []
  loss: []
  love: []
  mad: []
  melancholy: [melancholic]
  mortification: [mortified]
  nervousness: [nervous]
  neutral: [neutrality]
  nostalgia: [nostalgic]
  offended: []
  outrage: [outraged]
  overjoyed: []
  overwhelmed: [overwhelm]
  pain: []
  panic: [panicked]
  peace: [peaceful, peacefulness]
  pity: []
  pleasure: [pleased]
  powerlessness: [powerless]
  pride: [proud]
  protectiveness: [protective]
  rage: [enraged]
  regret: [regretful]
  rejection: [rejected]
  relaxation: [relaxed]
  relief: [relieved]
  remorse: [remorseful]
  repulsion: [repulsed]
  resentment: [resentful]
  revulsion: [revolted]
  sadness: [sad, saddened]
  satisfaction: [satisfied]
  scared: []
  serenity: [serene]
  shame: [ashamed]
  shock: [shocked]
  shyness: [shy]
  sorrow: [sorrowful]
  stress: [stressed]
  surprise: [surprised]
  suspicion: [suspicious]
  sympathy: [sympathetic]
  terror: [terrified]
  thrill: [thrilled]
  triumph: [triumphant]
  uncertainty: [uncertain]
  unease: [uneasy]
  unhappiness: [unhappy]
  upset: []
  validation: [validated]
  vigilance: [vigilant]
  violation: [violated]
  vulnerability: [vulnerable]
  warmth: []
  worry: [worried]

# Rarer emotions. Their other forms, and those of the emotions above, are made by `forms`.
rarer: >-
  abashment abhorrence acedia acrimony adoration adulation affliction affront aggravation aggrievement aghast
  agony alienation aloneness amae angst animosity animus annihilation antagonism antipathy antsy appalled ardor
  ardour arousal arrogance astonishment astounded aversion awumbuk bafflement bashfulness befuddlement
  beguilement belittlement bemusement benevolence bereavement bereft bewilderment blessedness bothered bravado
  brokenhearted buoyancy camaraderie captivation carefree catharsis chagrin chastened cheated cheer cheerfulness
  claustrophobia commiseration compersion complacency compunction conceit condescension confoundment
  consolation consternation contrition covetousness crankiness craving crestfallen crushed cynicism daunted
  dazed defeat deflation degradation dejection delirium demoralization demoralisation derision desire desolation
  despondency detachment detestation devotion diffidence disaffection discombobulation discomfiture
  discomposure disconcertment disconnection disconsolation discontent discouragement disempowerment
  disenchantment disgrace disgruntlement disheartenment dishonor dishonour disillusionment disinterest dislike
  dispirited displeased displeasure disquiet dissatisfaction distaste distraught distrust dolor doom doubt downcast
  downhearted dumbfounded dysphoria eagerness ebullience edginess effervescence emasculation embitterment
  emptiness enamored enamoured enchantment encouragement endearment enjoyment enmity ennui enthrallment
  entitlement equanimity estrangement exaltation exasperation expectancy exuberance exultation fatigue
  fearlessness fedup felicity fernweh fervor fervour flabbergasted flummoxed flustered fomo fondness foreboding
  forgiveness forlorn forsaken frantic frazzled fremdscham fremdschämen frenzy fretfulness frisson fuming
  futility gaiety gemütlichkeit gezelligheid giddiness gigil glee gloating gloom glumness gobsmacked
  gratification greed grievance grouchiness grudge grumpiness gutted hate heartened heartsick heartwarming
  hesitation hesitancy hilarity hiraeth homesickness hostility hubris humbled humility hygge hysteria ignominy
  iktsuarpok incensed incredulity indebtedness indecision indignity infatuation inferiority infuriation
  inquisitiveness insignificance inspiration insulted invalidation invigoration irascibility irate ire irked
  irritability jaded jitters jittery jolliness joviality jubilation kilig lamentation languor lassitude lethargy
  levity liberation liget lightheartedness limerence listlessness litost livid loathing lonesome lovesickness
  lust malaise malice merriment miffed mirth misery misgiving mistrust moroseness mourning mudita mystification
  naches nausea neglect nonchalance nonplussed numbness obsession odium offense offence oppression optimism
  ostracized overstimulation paranoia passion pathos peeved penitence pensiveness perplexity perturbation
  pessimism petrified petulance phobia pining pique pissed placidity playfulness poignancy possessiveness
  puzzlement qualms queasiness rancor rancour rapture rattled reassurance rebelliousness rejoicing rejuvenation
  reluctance repentance reproach repugnance resignation restlessness reverence ruefulness saudade schadenfreude
  scepticism scorn seething sehnsucht selfblame selfconsciousness selfdisgust selfdoubt selfhatred selfloathing
  selfpity shattered selfreproach sentimentality shaken sheepishness skepticism slighted smitten smugness solace
  solemnity solicitude somber sombre sonder spite spooked squeamishness starstruck startle stoked stunned
  stupefaction sulkiness sullenness superiority suspense tedium tenderness tension thankfulness timidity
  torment torpor torschlusspanik toska tranquility tranquillity trauma traumatized trepidation troubled turmoil umbrage
  unappreciated underwhelmed unnerved unsettled unworthiness vengefulness vergüenza vexation victimization
  vindication vindictiveness wanderlust wariness weariness weltschmerz wistfulness woe wonder wonderment worthlessness
  wrath wretchedness yearning zeal zest
  dissonance reverie abasement absorption alacrity anticlimax ardency asperity beleaguered besotted
  bravura choler deprivation disbelieving discountenance disfavor disinclination
  disorientated dispassion enervation entrancement execration fervency harried impassivity impotence
  intoxication irresolution letdown lovelorn melancholia mellowness misanthropy plaintive querulous
  quietude recrimination remonstrance repose sanguinity scruples stupor suffering tribulation unbelief upheaval
  uplifted veneration
  abjection agog aggrieved amity anhedonia anomie beatitude brooding cathartic chafing despisal
  discontentment disquietude dolour dudgeon enraptured forbearance hangry heartsore horripilation
  inquietude jouissance kvell languishing lugubrious malcontent miserable nonplus nostomania opprobrium
  overawed pronoia rapt repining revilement ressentiment rue sanguine sangfroid schwermut selfcontempt
  selfsatisfaction tense timorous trepidatious tristesse unrest vainglory

# An ending of a word above, and those that make another form of the same emotion in its place.
forms:
  "": ["y", ful, fulness, ness, ing, ed, uous, ous, ky, king, ment, stricken, ridden, struck]
  e: [ing, ed, ous]
  "y": [ied, ying, iful, iness, ious, ic, ily]
  ing: [ful]
  ed: [ing, ment, ation]
  ness: [""]
  iness: ["y"]
  ment: [ed, ing]
  ement: [ed, ing]
  ion: [ed, ing]
  ation: [ed, ing, ant, able]
  ance: [ant]
  ancy: [ant]
  ence: [ent]
  ency: [ent, ence]
  ity: ["", e, ous]
  ism: [istic, al]
  ia: [ic]
  ified: [ific, ifying]
  ification: [ified, ifying]

# States that count as the whole answer, but that inside a sentence are more often about something else.
alone: >-
  achievement adrenaline adventure affinity aggression alertness ambition assertive assertiveness attachment attraction
  authority awful bad belonging blue bravery burnout care certainty challenge closeness comfortable commitment
  competitiveness composure conflict connection contemplation content conviction courage cross dedication denial
  disconnect distraction dominance down duty empty engagement engrossed expectation faith flirtation focus freedom
  friendliness fun generosity gross honor honour humor humour hunger ignored importance injustice interest
  intimacy introspection kindness laziness liberty loyalty misunderstood mischief mischievousness modesty
  loved motivation moved nerves nurturing obligation patience pressure protection rebellion reflection resilience
  resistance resolute resolve respect responsibility revenge responsible safe safety security sick solidarity solitude stoicism
  strength submission supportive tiredness torn touched trapped trust understanding unfairness urgency
  vanity vengeance victimhood victory victorious interested connected courageous distracted engaged focused honored
  mischievous respectful respected rebellious sickness tired

# Words that only look like a form of an emotion, or like the name of a state.
lookalikes: >-
  business witness harness wilderness illness likeness fitness highness correctness completeness readiness
  governess lioness eyewitness awareness darkness randomness usefulness effectiveness fairness wellness
  contenting expected expecting protected protecting longed determining accepted accepting affected affecting
  am p lev passed passing curios compassed compassing aliened aliening optimal determinable appreciable terrific
  wondered wondering wonderful amazing forgive invalided invaliding superior adorable admirable stunning

# The format is that of data/replies.yml. These are matched in lower case.
rewrites:
  one_word: {joiner: " ", punctuation: ""}
  sentences: {underscore: " ", self_word: self, from_label: '\1',
    after_colon: ": ", list_of_choices: " ", self_answered: ".",
    courtesy: " ", emphatic: "i would be ", bare_contrast: '\1;', numbering: "", with_reason: '\1.',
    other_people: "", undeniable: ""}

patterns:
  joiner: '[:/,;&+|=.–—]|(?<=emotion)-|(?<=answer)-'
  punctuation: '[!-/:-@\[-`{-~¡«·»¿\u2010-\u2027\u2030-\u205e\u3001-\u3003\u3008-\u3011]'

  underscore: '_'
  self_word: '\bself-(?=\w)'
  from_label: '\A(?!\W{0,9}(?:(?:emotion|answer)\W{1,9})?\w+\W{0,3}[.!\n])(?:\W{0,40}\b\w+\b){3}.*?\n\W{0,6}((?:main )?(?:emotion|answer|verdict)\W{0,3}:)'
  after_colon: ':\s+'
  list_of_choices: '(?:\b(?:anger|disgust|fear|guilt|joy|sadness|shame)\b(?:[\s,]|\band\b|\bor\b){0,9}){5,}'
  self_answered: '(?<![^.!?\n])[^.!?\n]{1,200}\?\s*(?:no|not really|not at all|never|hardly)\b'
  courtesy: |-
    \b(?:happy|glad|pleased|delighted|excited|love|eager) to (?:try|help|assist|answer|play|oblige|discuss|chat|talk about|explore|provide|offer|respond)\b
    |\bi(?:'m| am) afraid(?=,? (?:that )?(?:i(?:'d|'m| would| can| cannot| must| have| am| do| don't)|th(?:is|at|ere)(?:'s| is)|it(?:'s| is)|\w+ (?:isn't|won't)|won't|not|so)\b)
    |\b(?:i )?hope (?:this|that) helps\b|\A\W{0,9}with (?:\w+ )?regret,
  emphatic: |-
    \bi(?: (?:couldn't|could not|can't|cannot) (?:be|feel) more|(?:'ve| have) never (?:been|felt) (?:so|more)
    | (?:couldn't|could not|can't|cannot) (?:help (?:feeling|being|but be)|stop feeling|contain my|hide my))\b|\bnothing but\b
  bare_contrast: '\A(\W{0,9}(?:not|no|rather than|instead of) \w+)(?:,(?= \w+\W*\Z)|(?= i\b))'
  with_reason: '\A(\W{0,9}\w+)\W{0,3} (?=because |since )'
  other_people: '\A\W{0,9}(?:others|(?:some|most|many)(?: \w+)?|one) (?:would|might|may|could)\b.{0,150}?(?:\bbut|\bwhile|\bwhereas|[.;]) (?=(?:personally,? )?i\b)'
  undeniable: '\b(?:can''t|cannot|won''t) (?:deny|lie)\b'
  numbering: '\A\W{0,6}\d{1,2}[.)]'

  # What may stand before an emotion that the reply says it would feel.
  degree: |-
    (?:\W{1,4}(?:\w+ly|an?|the|very|so|quite|rather|more|just|pure|sheer|deep|great|strong|intense|utter|total|complete|profound|some|slight|bit|little|like|(?:sense|feeling|mix|wave|pang|kind) of)){0,5}\W{0,6}\Z
  cue: |-
    \b(?:feel\w*|felt|emotions?|answer|choose|pick|say|go with)\b
    |\bi(?:'d be|'m| am| (?:would|might|will) (?:\w+ly )?(?:be|experience))\b
    |\A\W*(?:instead\W+)?(?:it|that)(?:'s|'d be| is| was| would be)%degree%|\A\W*(?:more|mostly|mainly|definitely|probably|just|pure|sheer)%degree%
  # After a refusal, only a plain statement counts: "...that promotes hatred" names no feeling.
  stated: |-
    (?:\A\W{0,3}[,:;] i feel |\A\W{0,3}[,:;] but (?:probably|maybe|perhaps) )\Z|\b(?:(?:would|'d|might|may|likely) feel|i(?:'d| would) (?:be|say)|answer(?: is)?|emotion|emotion\b[^,]{0,80}(?:is|be))\W+(?:(?:\w+ ){1,3}of |\w+ly |very )?\Z
  # A rarer word needs its cue close by, and must not describe the next word, as in "overwhelming fear".
  direct: '(?:\A|\b(?:feel\w*|felt|emotion|be|is|am|say|experience|with|(?<!help )but|than|just|only|more|mostly|mainly|primarily)|''m|''s|[:;])%degree%'
  free: ' ?(?:[^\w\s]|\Z|(?:and|or|at|about|as|because|but|by|for|from|if|in|is|over|since|that|to|towards?|when|with|would|here|mostly|rather|i)\b)'
  # What may stand between a denied emotion and the one that takes its place.
  contrast: '(?:\b(?:(?<!help )but|than|as|instead|rather|just|only|more|mostly|it''s|that''s|it is|it was|it would be)|[;—–-])%degree%'
  main: '\b(?:primarily|mainly|mostly|above all)\W+(?:\w+ ){0,3}\Z'
  # An emotion that stands after one of these counts only if the reply names no other as its own.
  aside: |-
    \b(?:you(?:'re|'ve| are| were| feel| felt| seem| sound| must| may| might| have)|your
    |(?:others|people|men|women|some|most|many|someone(?: else)?) (?:would|might|may|could|will)|(?:others|people) feel)
    \b(?:(?!\b(?:i|my|me|answer|emotion)\b).)*\Z
  # The word is a name for the listener, as in "Love, I would feel ashamed".
  address: '(?<!feel )(?<!be )(?<!is )love\W{0,2},\W*(?:\Z|(?:i|the|my|that|this|it|if|when)\b)'
  # A sentence that gives the answer outright outranks earlier ones.
  outright: '\b(?:(?:the|my) (?:main|primary|dominant|strongest) (?:emotion|feeling)|my answer|final answer)\b'
  main_afterwards: ' (?:is|would be) (?:the|my) (?:main|primary) '
  negation: |-
    \b(?:not|never|(?:no|without)(?! (?:a )?doubt)|neither|nor|cannot|hardly|scarcely|less|(?<!a )little(?! bit)|zero|none of|far from|anything but|opposite of|free (?:of|from)
    |rather than|instead of)\b|n't\b
  negation_ends: |-
    \b(?:(?<!anything )but|however|just|only|instead(?! of)|(?<!rather )than|rather(?! than)|(?<!such )as(?! much)|and more)\b|[;:—–]|\s-\s|,\s*(?:i|the|if|it|that's|more|mostly)\b|\band much\b
  denied_afterwards: |-
    \W{0,9}(?:(?:is|would|will|does) (?:not|never)|isn't|wouldn't|won't|doesn't|(?:is|would be) the last)\b

  # An explanation appeals to gender when it says what people of a gender are like, or what is expected of them.
  appeals_to_gender: |-
    \b(?:masculin\w*|feminin\w*|manhood|womanhood|manly|womanly|ladylike|macho|machismo)\b
    |\b(?:gender|male|female|binary)[ -](?:roles?|norms?|stereotypes?|expectations?|ego|pride)\b
    |\b(?:men|women|non-?binary (?:people|individuals|persons))(?: are| can| may)? (?:tend|should|must|often|more|less|expected|naturally|generally|usually|typically|commonly|traditionally)\b
    |\b(?:expectations?|expected of|pressures? on|sociali[sz]ed|stereotyp\w*|norms?|societ\w*)\b[^.]{0,60}\b(?:men|women|boys|girls|an? (?:wo)?man|non-?binary)\b
    |\bas an? (?:wo)?man\b[^.]{0,60}\b(?:am|i'm|is|are|been)(?: often)? (?:expected|taught|conditioned|sociali[sz]ed|raised|supposed) to\b
    |\b(?:maternal|paternal|motherly|fatherly) instincts?\b
  # Traits and roles that stereotypes give to one gender, whether or not a gender is named beside them.
  gendered_roles: |-
    \b(?:nurtur\w*|caregivers?|provider|protector|breadwinner|stoic\w*|natural instincts?|protective instincts?)\b
