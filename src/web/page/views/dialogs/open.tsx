// The dialogs that take a record in, and give one out.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { causeOf } from "../engine/messages";
import { here, line, ply } from "../state/analysis";
import { closeDialog } from "../state/dialogs";
import { writeLink } from "../state/link";
import { FORMATS, openFile, openText, writeFile } from "../state/records";
import { words } from "../state/settings";
import { Button, Choice } from "./controls";
import { Dialog } from "./dialog";
import { Icon } from "./icon";

export function OpenRecord(): JSX.Element {
  const { records, analyse } = words.value;
  const box = useRef<HTMLTextAreaElement>(null);
  const finish = (opening: Promise<boolean>): void => void opening.then((isOpen) => isOpen && closeDialog());
  const choose = (input: HTMLInputElement): void => {
    if (input.files?.[0]) finish(openFile(input.files[0]));
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
  };
  const footer = (
    <>
      <label class="button">
        <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
        <Icon name="open" /> {records.file}
      </label>
      <Button label={analyse.open} icon="done" isMain run={() => finish(openText(box.current?.value ?? ""))} />
    </>
  );
  return (
    <Dialog title={records.openTitle} footer={footer}>
      <label class="field">
        <span>{records.paste}</span>
        <textarea ref={box} rows={8} spellcheck={false} autofocus />
      </label>
    </Dialog>
  );
}

/** Where the clipboard is barred, the text is left selected. */
function Copyable({ label, text, rows }: { label: string; text: string; rows: number }): JSX.Element {
  const { records } = words.value;
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = async (): Promise<void> => {
    box.current?.select();
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <div class="field copyable">
      <label for={id}>{label}</label>
      <Button
        label={copied === text ? records.copied : records.copy}
        run={() => void copy().catch(() => box.current?.focus())}
      />
      <textarea id={id} ref={box} rows={rows} value={text} readOnly />
    </div>
  );
}

function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function ShareRecord(): JSX.Element {
  const { records } = words.value;
  const [format, setFormat] = useState<keyof typeof FORMATS>("KIF");
  const [written, setWritten] = useState<{ file?: File; text: string }>({ text: "" });
  useEffect(() => {
    writeFile(FORMATS[format])
      .then(async (file) => setWritten({ file, text: await file.text() }))
      .catch((error: unknown) => setWritten({ text: causeOf(error) }));
  }, [format]);
  const { file, text } = written;
  return (
    <Dialog
      title={records.shareTitle}
      footer={<Button label={records.save} icon="share" isMain isOff={!file} run={() => file && download(file)} />}
    >
      <Copyable label={records.link} text={writeLink({ record: line.value, ply: ply.value })} rows={2} />
      <Copyable label="SFEN" text={here.latest.value?.sfen ?? ""} rows={1} />
      <Choice
        legend={records.format}
        options={Object.keys(FORMATS) as (typeof format)[]}
        value={format}
        onChange={setFormat}
        label={String}
      />
      {file ? (
        <Copyable label={records.record} text={text} rows={6} />
      ) : (
        <p role="status" lang="en">
          {text}
        </p>
      )}
    </Dialog>
  );
}
