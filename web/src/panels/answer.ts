// The cost, the reason when there is no plan, the score of a game, and the key of the heat map.

import { HEAT_GRADIENT, UNREACHED_COLOUR } from "../colours.js";
import { element, formatCost, input, plural, setText } from "../dom.js";
import type { Game } from "../game.js";
import type { Outcome, Solver, Why } from "../solver.js";
import type { Store } from "../store.js";

const NO_PLAN: Record<string, string> = {
  start_blocked: "The piece does not fit at the start.",
  goal_blocked: "The piece does not fit at the goal.",
  unreachable: "The goal cannot be reached.",
};

function explain(why: Why | null): string {
  if (!why) return "";
  if ("refusal" in why) return `Cannot say why: ${why.refusal}`;
  if (!why.walls) return "Removing walls would not help.";
  const [only] = why.walls;
  if (only && why.walls.length === 1)
    return `Remove the marked wall at ${Object.values(only).join(", ")}.`;
  return `Remove the ${why.walls.length} marked walls.`;
}

function summarise(outcome: Outcome | null, why: Why | null): [headline: string, detail: string] {
  if (!outcome) return ["Searching…", ""];
  if (outcome.status === "failed") return ["No answer", outcome.message];
  if (outcome.status === "bad_piece") return ["No piece", "The piece file has an error."];
  if (outcome.cost === null) return ["No route", `${NO_PLAN[outcome.status]} ${explain(why)}`];
  return [`Cost ${formatCost(outcome.cost)}`, plural(outcome.route?.length ?? 0, "move")];
}

function score({ turn, spent }: Game, best: number): [headline: string, detail: string] {
  const [own, target] = [formatCost(spent), formatCost(best)];
  const isOnCourse = formatCost(spent + (turn?.remaining ?? 0)) === target;
  if (turn?.won) {
    return isOnCourse
      ? [`Perfect: ${own}`, "No plan is cheaper."]
      : [`Solved: ${own}`, `The best plan, in green, costs ${target}.`];
  }
  if (turn?.remaining === null) return ["Stuck", "No way leads to the goal. Take a move back."];
  const finish = formatCost(spent + (turn?.remaining ?? 0));
  const outlook = isOnCourse ? "You are on a best plan." : `You can still finish at ${finish}.`;
  return [`You ${own}, best ${target}`, outlook];
}

export function showAnswer(store: Store, solver: Solver, game: Game): void {
  element("heat-ramp").style.background = HEAT_GRADIENT;
  element("heat-unreached").style.background = UNREACHED_COLOUR;
  for (const option of ["heat", "why"] as const) {
    const box = input(option);
    box.addEventListener("change", () => store.show({ [option]: box.checked }));
    store.watch(() => (box.checked = store.scene[option]));
  }

  function show(): void {
    const { outcome, solved, why, heat, busy } = solver;
    const { turn } = game;
    const [headline, detail] = turn ? score(game, solved?.cost ?? 0) : summarise(outcome, why);
    const status = turn?.remaining === null ? "unreachable" : (outcome?.status ?? "");
    element("answer").dataset.status = element("glance").dataset.status = status;
    element("answer").setAttribute("aria-busy", String(busy));
    setText("headline", headline);
    setText("glance", headline);
    setText("detail", detail);
    // Browsers round their clocks to a tenth of a millisecond or more.
    const time = solved && (solved.milliseconds < 1 ? "under 1" : solved.milliseconds.toFixed(0));
    setText("timing", time && !turn ? `${time} ms` : "");

    element("heat-key").hidden = !heat;
    setText("heat-highest", formatCost(heat?.highest ?? 0, 1));
    const pose = heat?.pose === "any" ? "any pose" : `the goal's pose, ${heat?.pose}`;
    const place = heat?.pose ? `stand at each cell in ${pose}` : "cover each cell";
    const counters = solver.piece?.counters.length ? ", whatever the counters" : "";
    setText("heat-grey", heat?.pose && heat.pose !== "any" ? "not in that pose" : "not reached");
    setText("heat-meaning", `The cost to ${place}${counters}. Terrain is hatched.`);
  }
  solver.watch(show);
  game.watch(show);
}
