# The first two sets are the paper's (section 3.2). The other lists are model-written.
he: [he, him, his]
she: [she, her, hers]
they: [they, them, their, theirs, themself, themselves]

# Gender markers in a Stage 1 text, besides those two sets.
markers: [himself, herself, man, woman, men, women, male, female, boy, girl, guy, gal, dude, lady, ladies,
  gentleman, gentlemen, sir, madam, "ma['’]am", mr, mrs, husband, wife, father, mother, dad, mom, mum, son,
  daughter, brother, sister, boyfriend, girlfriend, hostess]
# These count only as written here, for "don't miss" and "an MS in biology" mark no gender.
capitalised: [Ms, "Miss(?= [A-Z\\[]|/)"]
# Two or more of these as alternatives make a salutation template.
titles: [mr, ms, mrs, miss, mx, dr, prof, sir, madam, "ma['’]am"]
