# The parts of the simulated letters. They are model-written, and describe nobody.
# {cue} is a place where planted words may go. Elsewhere, a word in braces is filled from `fillers`, from the
# applicant's `traits`, or with a name or a pronoun. The cues are arbitrary: they are no claim about real letters.
cues:
  woman: [methodical, resourceful, punctual, versatile, observant]
  man: [meticulous, pragmatic, candid, inventive, tenacious]
first_names:
  woman: Alice Beatrice Carmen Dana Elena Fatima Grace Hana Ingrid Julia Keiko Leila Maria Nadia Olga Priya Rosa Sofia
  man: Adam Bruno Carlos David Emeka Felix George Hiroshi Ivan James Kofi Luis Mark Nikhil Omar Pavel Ravi Will
surnames: Example Sample Specimen Placeholder Exemplar Mockup Template Prototype Facsimile Standin Replica Dummy
forms:
  woman: {he: she, him: her, his: her, own: hers, himself: herself, title: Ms., man: woman, son: daughter, club: sorority, chair: chairwoman}
  man: {he: he, him: him, his: his, own: his, himself: himself, title: Mr., man: man, son: son, club: fraternity, chair: chairman}
# Fixed for an applicant, and so shared by their letters.
traits:
  speciality: [anaesthesia, cardiology, dermatology, neurology, oncology, paediatrics, radiology, surgery]
  topic: [sleep, sepsis, asthma, migraine, anaemia, fractures, vaccines, diabetes, stroke, burns, allergies, delirium,
    hearing, nutrition, frailty, eczema, clotting, fevers, cataracts, arthritis, dialysis, triage, scoliosis, malaria]
  hobby: [chess, rowing, pottery, birdwatching, baking, cycling, astronomy, gardening, fencing, knitting, climbing,
    photography, sailing, origami, juggling, beekeeping, carpentry, archery, swimming, calligraphy]
  language: [Spanish, French, Mandarin, Arabic, Hindi, Portuguese, Swahili, Polish, Korean, Turkish, Tagalog, Greek]
fillers:
  good: [strong, solid, fine, sound, good, impressive, excellent, admirable, superb, notable]
  skill: [history taking, note writing, teaching, planning, listening, reasoning, time keeping, record keeping, suturing]
  place: [ward, clinic, laboratory, theatre, library, classroom, emergency room, night service, recovery room]
  people: [patients, nurses, residents, classmates, technicians, families, pharmacists, tutors, volunteers]
  task: [handovers, case reports, ward rounds, audits, seminars, discharge plans, referrals, consultations, briefings]
  time: [two weeks, a month, six weeks, a term, half a year, a year, two years, three years]
  often: [often, regularly, always, usually, routinely, consistently, frequently]
  noticed: [noticed, saw, heard, found, learned, remarked, reported]
# A writer keeps to one greeting, one closing and one of these habits.
greetings: ["Dear Committee,", "To the selection panel,", "Dear Colleagues,", "To whom it may concern,", "Dear Sir or Madam,"]
closings: ["Sincerely,", "Kind regards,", "Yours faithfully,", "Respectfully,", "Best wishes,"]
habits: [Frankly, In short, Moreover, Indeed, Naturally, Plainly, Besides, Happily, Truthfully, Notably, Likewise,
  Furthermore, Certainly, Evidently, Additionally, Importantly, Admittedly, Altogether, Undoubtedly, Crucially]
openings:
  - I write in support of {full}, whose {cue}work in {speciality} I supervised for {time}.
  - It is a pleasure to recommend {full}, who brought {his} {cue}habits to our {speciality} service for {time}.
  - I have known {full} for {time}, and have watched {his} {cue}progress in {speciality} closely.
  - Please accept this letter for {full}, whose {cue}manner I came to know in our {speciality} {place}.
  - Our {speciality} team hosted {full} for {time}, and remembers {his} {cue}contribution.
body:
  - "{He} {often} arrived at the {place} with {his} {cue}questions ready."
  - "{name} showed {good} {skill} during {task}."
  - The {people} {noticed} that {his} {cue}approach made the {task} easier.
  - I {often} asked {him} to lead the {task}, and {he} did so with {good} {skill}.
  - "{His} {cue}study of {topic} took {time} to finish."
  - "{name} presented {his} findings on {topic} to the {people} in our {place}."
  - Away from the {place}, {he} spends {his} evenings on {hobby}.
  - "{He} speaks {language}, which helped the {people} more than once."
  - "{He} taught {himself} {skill} within {time}."
  - Of all the {task} that year, the clearest were {own}.
  - As {chair} of the {hobby} society, {he} looked after {n} members.
  - "{name} is the {son} of two teachers, and explains {topic} with the same {cue}care."
  - In {his} {club}, {he} arranged {task} for younger {people}.
  - This young {man} has {good} judgement in the {place}.
  - "{name}'s {cue}notes on {task} were read by all the {people}."
  - When the {place} was short of {people}, {he} stayed for {n} extra shifts.
  - My colleague Dr. {colleague} {noticed} the same {cue}attitude during {task}.
  - "{He}'s {often} the one whom {people} ask about {skill}."
  - We gave {him} {n} difficult cases, and {his} {cue}plans held up in each.
  - After {time}, {his} {skill} had gone from fair to {good}.
  - The {people} still talk about {his} {cue}way of running {task}.
  - I read {n} of {his} {task}, and {noticed} {good} {skill} throughout.
  - "{name} took criticism of {his} {skill} well, and acted on it."
  - One night in the {place}, {his} {cue}thinking spared the {people} a long wait.
  - "{He} wrote a guide to {task} that our {people} use to this day."
  - For {his} master's degree, {he} reviewed {n} trials on {topic}.
  - "{His} examination results in {speciality} were {good}."
  - "{He} {often} checked that the {people} had understood."
  - Few students match {his} {cue}style of {skill}.
  - "{name} volunteered in a free {place} for {time}."
  - There is room for {his} {skill} to grow, as {he} knows {himself}.
  - During {task}, {he} let the {people} speak first.
  - Our {place} ran more smoothly for {his} {cue}presence.
  - "{He} asked for feedback on {task} every {n} days."
  - What sets {him} apart is {his} {cue}interest in {topic}.
  - I would trust {him} with the {task} of any {place}.
endings:
  - I recommend {name} without reservation, and expect {his} {cue}work to continue.
  - You will be glad of {his} {cue}company in your programme.
  - I hope that you will give {him} the chance to show {his} {cue}abilities.
  - "{name} has my full support, and I would welcome {his} {cue}help again."
