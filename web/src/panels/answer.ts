// The cost, the reason when there is no plan, and the key of the heat map.

import { HEAT_GRADIENT } from "../colours.js";
import { element, formatCost, plural, setText } from "../dom.js";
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
  if (only && why.walls.length === 1) return `Remove the marked wall at ${only.x}, ${only.y}.`;
  return `Remove the ${why.walls.length} marked walls.`;
}

function summarise(outcome: Outcome | null, why: Why | null): [headline: string, detail: string] {
  if (!outcome) return ["Searching…", ""];
  if (outcome.status === "failed") return ["No answer", outcome.message];
  if (outcome.status === "bad_piece") return ["No piece", "The piece file has an error."];
  if (outcome.cost === null) return ["No route", `${NO_PLAN[outcome.status]} ${explain(why)}`];
  return [`Cost ${formatCost(outcome.cost)}`, plural(outcome.route?.length ?? 0, "move")];
}

export function showAnswer(store: Store, solver: Solver): void {
  element("heat-ramp").style.background = HEAT_GRADIENT;
  for (const option of ["heat", "why"] as const) {
    const box = element<HTMLInputElement>(option);
    box.addEventListener("change", () => store.update({ [option]: box.checked }));
    store.watch(() => (box.checked = store.scene[option]));
  }

  solver.watch(() => {
    const { outcome, solved, why, heat, busy } = solver;
    const [headline, detail] = summarise(outcome, why);
    element("answer").dataset.status = outcome?.status ?? "";
    element("answer").setAttribute("aria-busy", String(busy));
    setText("headline", headline);
    setText("detail", detail);
    // Browsers round their clocks to a tenth of a millisecond or more.
    const time = solved && (solved.milliseconds < 1 ? "under 1" : solved.milliseconds.toFixed(0));
    setText("timing", time ? `${time} ms` : "");
    element("heat-key").hidden = !heat;
    setText("heat-highest", formatCost(heat?.highest ?? 0, 1));
  });
}
