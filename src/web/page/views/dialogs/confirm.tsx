import type { JSX } from "preact";
import { dialog, type Dialog as Kind } from "../../state/dialogs";
import { words } from "../../state/settings";
import { Button } from "../parts/controls";
import { Dialog } from "./dialog";

/** Before a deletion. `next` is the dialog to go back to. */
export function Confirm({ deletes, run, next }: Extract<Kind, { name: "confirm" }>): JSX.Element {
  const leave = (): unknown => (dialog.value = next ?? null);
  const footer = (
    <>
      <Button label={words.value.delete} icon="bin" run={() => (run(), leave())} />
      <Button label={words.value.keep} icon="done" run={leave} isMain />
    </>
  );
  return (
    <Dialog title={words.value.delete} footer={footer}>
      <p>{words.value[deletes === "game" ? "library" : "analyse"].deleteQuestion}</p>
    </Dialog>
  );
}
