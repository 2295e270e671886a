import { signal } from "@preact/signals";
import type { DefinitionFile, RecordTree, Rules } from "../../engine/questions";
import type { ResolvedGame } from "./games";

export type Dialog =
  | { name: "settings" }
  | { name: "library" }
  /** A new game is of these `rules`, until others are chosen, or goes on `from` a game in Analyse. */
  | { name: "new"; rules: Rules; from?: ResolvedGame }
  | { name: "open"; wants: "record" | "rules" }
  | { name: "chooseRecord"; trees: RecordTree[] }
  | { name: "chooseRules"; file: DefinitionFile }
  /** Without a `tree`, the one in Analyse. */
  | { name: "share"; tree?: RecordTree }
  | { name: "shareRules"; rules: Rules }
  | { name: "confirm"; deletes: "game" | "moves"; run(): void; next?: Dialog };

export const dialog = signal<Dialog | null>(null);

export function openDialog(next: Dialog): void {
  dialog.value = next;
}

export function closeDialog(): void {
  dialog.value = null;
}
