// The guided first game. Its rival has no two moves of equal merit, so it always answers alike.
import type { Scene } from "./scene";

const NAME = "First game";

export const LESSON = JSON.stringify({
  grid: ["KS@1 10D 2C 8S KH@2", "AH 9C # # 4D", "5S 3H 6D 7C QS"],
  notes: { layout: NAME, agents: ["human", "greedy"] },
});

const STEPS = [
  {
    move: "annex b1",
    words:
      "You are the blue king. Each turn you annex a card beside your land and add it to your points. Full digits make you strong: 29 is strong, but 20 is weak. Choose the 10.",
  },
  {
    move: "annex b2",
    words:
      "A label shows your strength after that move. The 2 has a warning sign: you would be weak and touch a stronger rival, who could take all your land. Choose the 9, which is safe.",
  },
  {
    move: "annex a2",
    words:
      "Now the empires touch, but neither is stronger, so neither can attack. Choose the ace, worth 1, to pull ahead.",
  },
  {
    move: "attack 2",
    words: "Your rival had to grow, and 33 points are weak. Choose its land to attack, and win.",
  },
];

export const isLesson = (scene: Scene) => scene.layout === NAME;

/** What the teacher says in a position of the first game, and the move that it asks for. */
export function lessonOf(scene: Scene): { words: string; move?: string } | undefined {
  if (!isLesson(scene) || scene.choices.length === 0) return undefined;
  const own = scene.history.filter(({ seat }) => seat === 1);
  const step = own.every(({ move }, index) => move === STEPS[index]?.move) && STEPS[own.length];
  if (step && scene.choices.some(({ move }) => move === step.move)) return step;
  return { words: "You have gone your own way. Play on, or press Undo to return to the lesson." };
}
