/** The named strengths of the computer, weakest first. */
export const LEVELS = [
  { name: "Beginner", spec: "random", about: "moves at random" },
  { name: "Casual", spec: "greedy", about: "looks one move ahead" },
  { name: "Skilled", spec: "expert", about: "plans a little" },
  { name: "Master", spec: "expert:sims=1000", about: "thinks hard" },
] as const;

/** It plays only duels. */
export const PERFECT = { name: "Perfect", spec: "perfect:nodes=10M", about: "never errs" } as const;

export const nameOfAgent = (spec: string): string =>
  [...LEVELS, PERFECT].find((level) => level.spec === spec)?.name ?? spec;
