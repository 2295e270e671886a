import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openDialog } from "../../state/dialogs";
import { openFile } from "../../state/opening";
import { words } from "../../state/settings";
import { Button } from "../parts/controls";
import { Icon } from "../parts/icon";
import { Dialog } from "./dialog";

export function Open({ wants }: { wants: "record" | "rules" }): JSX.Element {
  const { records, analyse, library, maker } = words.value;
  const box = useRef<HTMLTextAreaElement>(null);
  const choose = (input: HTMLInputElement): void => {
    if (input.files?.[0]) void openFile(input.files[0], wants);
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
  };
  const footer = (
    <>
      <label class="button">
        <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
        <Icon name="open" /> {records.file}
      </label>
      <Button
        label={analyse.open}
        icon="done"
        isMain
        run={() => void openFile(new Blob([box.current?.value ?? ""]), wants)}
      />
    </>
  );
  return (
    <Dialog title={wants === "record" ? records.openTitle : maker.paste} footer={footer}>
      <label class="field">
        <span>{wants === "record" ? records.paste : records.pasteRules}</span>
        <textarea ref={box} rows={7} spellcheck={false} autofocus />
      </label>
      <Button label={library.title} icon="list" run={() => openDialog({ name: "library" })} />
    </Dialog>
  );
}
