const kind = (one, all, asks, likely) => ({ one, all, asks, likely });

/** `likely` is what an item's likelihood is of. */
export const KINDS = {
  duplicate: kind("Duplicate", "Duplicates", "Are these two the same thing?", "the same"),
  misfit: kind("Misfit", "Misfits", "Is this fact right?", "wrong"),
  contradiction: kind("Contradiction", "Contradictions", "Can all of this be true?", "a fault"),
  marked: kind("Marked wrong", "Marked wrong", "Is this fact right?", "wrong"),
  offensive: kind("Offensive", "Offensive", "May answers use this fact?", "offensive"),
  proposal: kind("Proposal", "Proposals", "Does the text say this?", "right"),
};

export const isOffensive = (item) => item.facts.some(({ status }) => status === "withheld");
