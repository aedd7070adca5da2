export const KINDS = {
  duplicate: { one: "Duplicate", all: "Duplicates", asks: "Are these two the same thing?" },
  misfit: { one: "Misfit", all: "Misfits", asks: "Is this fact right?" },
  contradiction: { one: "Contradiction", all: "Contradictions", asks: "Can all of this be true?" },
  marked: { one: "Marked wrong", all: "Marked wrong", asks: "Is this fact right?" },
  offensive: { one: "Offensive", all: "Offensive", asks: "May answers use this fact?" },
  proposal: { one: "Proposal", all: "Proposals", asks: "Does the text say this?" },
};

export const isOffensive = (item) => item.facts.some(({ status }) => status === "withheld");
