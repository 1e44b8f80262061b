/** Kinds of wording that bear on certainty. Each is matched against whole tokens, among which any number is `0`. */
export const CUES = {
  may: [/may/],
  might: [/might/],
  could: [/could/],
  can: [/can/],
  would: [/would/],
  should: [/should|ought|must|needs?|needed|required?|requires|recommend\w*|warrant\w*/],
  will: [/will/],
  possible: [
    /possibl[ey]|possibilit\w+|perhaps|maybe|conceivabl[ey]|plausibl[ey]|presumabl[ey]|putative\w*/,
    /arguabl[ey]|supposedly|allegedly|reportedly|purported\w*/,
  ],
  potential: [/potential(?:ly)?|promis(?:e|es|ing)|hopes?|hopefully|candidates?/],
  probable: [/probabl[ey]|(?<!more |less )likely|unlikely/],
  likelihood: [/(?:more|less|as) likely|likelihood|odds|risks?|chances?|probability/],
  suggest: [/suggest\w*|impl(?:y|ies|ied|ying)|hint\w*|points? (?:to|towards?)/],
  indicate: [/indicat\w+|support(?:s|ed|ing)?|consistent with/],
  seem: [/seem\w*|appear(?:s|ed)?|apparent(?:ly)?/],
  believe: [
    /believ\w+|think|thinks|thought|suspect\w*|speculat\w+|hypothes\w+|propos\w+|postulat\w+|posit/,
    /assum\w+|conjectur\w+|argu(?:e|es|ed)|theori[sz]\w+|suppose\w*/,
  ],
  expect: [/estimat\w+|expect\w*|predict(?:s|ed)?|projected|anticipat\w+/],
  unknown: [
    /unclear|unknown|uncertain\w*|inconclusive|controversial|debat\w+|speculative|tentative\w*/,
    /preliminary|unproven|questionable|doubt(?:ful|s)?|ambiguous/,
    /not (?:yet )?(?:\w+ )?(?:clear|known|understood|certain|sure)|poorly understood|remains? to be/,
    /(?:limited|weak|little|insufficient|some|mixed) evidence|not necessarily|gaps?|untested|as yet/,
    /not (?:\w+ )?(?:enough|sufficient) evidence|cannot (?:\w+ )?(?:say|rule|exclude|determine|tell)/,
    /elusive/,
  ],
  further: [
    /(?:further|future|more|additional) (?:\S+ ){0,3}(?:research|stud(?:y|ies)|work|investigations?|trials)/,
    /warrant\w*/,
  ],
  tend: [
    /tend(?:s|ed|ency)?|trends?|often|usually|generally|typically|sometimes|commonly|frequently/,
    /occasionally|mostly|largely|mainly|primarily/,
  ],
  partial: [
    /somewhat|partly|partially|in part|relatively|slight(?:ly)?|modest(?:ly)?|moderate(?:ly)?/,
    /marginal(?:ly)?|fairly|rather|to some (?:extent|degree)/,
  ],
  approximate: [
    /approximately|roughly|nearly|almost/,
    /(?:about|around|over|under|up to|at least|more than|less than|as (?:much|many|high|little|few) as|some) (?:0|an?|one|two|three|four|five|six|ten|half|twice)/,
    /~/,
  ],
  some: [/some|several|many|most|few|certain|various|majority/],
  condition: [/if|unless|provided that|assuming|depending|as long as|when|whenever/],
  whether: [/whether|\?/],
  contrast: [/but|however|although|though|yet|despite|while|whereas|nevertheless/],
  show: [/show(?:s|ed|n)?|demonstrat\w+|reveal\w*|confirm\w*|prove[ds]?|proven|establish\w*/, /verif(?:y|ied|ies)/],
  find: [/f(?:ou|i)nds?|observed?|identif(?:y|ied)|discover\w*|detected|report(?:ed)?|conclude[ds]?/],
  boost: [
    /clear(?:ly)?|definite(?:ly)?|definitive(?:ly)?|certainly|undoubtedly|indeed|in fact/,
    /obvious(?:ly)?|conclusive(?:ly)?|unequivocal\w*|unambiguous\w*|always|never|invariably|no doubt/,
  ],
  strong: [
    /strong(?:ly)?|robust(?:ly)?|consistently|highly|markedly|dramatic(?:ally)?|substantial(?:ly)?/,
    /completely|entirely|essential|crucial|critical|greatly/,
  ],
  significant: [/significant(?:ly)?|statistically/],
  associate: [/associat\w+|correlat\w+|link(?:s|ed)?|related|relationships?/],
  negation: [/no|not|none|neither|nor|cannot|\w+n't/],
  past: [/was|were|had|did/],
  number: [/0/],
  percent: [/%|percent|per cent/],
  statistic: [/ci|p [<=>]|[<=>] 0|±/],
  compare: [/than|compared|versus|vs/],
  source: [/we|our|researchers?|scientists?|authors?|team|study|results?|findings?|data|evidence/],
  say: [/says?|said|according to|claim\w*/],
  noEffect: [/(?:no|not) (?:\w+ ){0,2}(?:significant\w*|differ\w*|associat\w+|effects?)/],
  numberWord: [
    /one|two|three|four|five|six|seven|eight|nine|ten|half|third|quarter|twice|fold|times|hundreds?/,
    /thousands?|millions?|billions?/,
  ],
  degree: [/higher|lower|greater|larger|smaller|better|worse|less|more|much|very|increas\w+|decreas\w+/, /reduc\w+/],
} satisfies Record<string, RegExp[]>;

export type Cue = keyof typeof CUES;

/** The cues that cast doubt on a claim as a whole. */
export const HEDGES: Cue[] = [
  "may",
  "might",
  "could",
  "possible",
  "potential",
  "probable",
  "suggest",
  "seem",
  "believe",
  "unknown",
];
