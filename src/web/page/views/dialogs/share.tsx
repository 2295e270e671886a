// The dialogs that give out a record, and a user's game.

import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Rules, RecordTree } from "../../../engine/questions";
import { writeLink } from "../../records/link";
import { lineThrough, pathTo } from "../../records/tree";
import * as analysis from "../../state/analysis";
import { FORMATS, positionText, writeFile } from "../../state/exporting";
import { truncated, variantOf } from "../../state/games";
import { words } from "../../state/settings";
import { lookUp } from "../../words/look-up";
import { Button, Choice } from "../parts/controls";
import { useAnswer } from "../parts/use-answer";
import { Dialog } from "./dialog";

/** Where the clipboard is barred, the text is left selected. */
function Copyable({ label, text = "", rows }: { label: string; text: string | undefined; rows: number }): JSX.Element {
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

function Save({ file }: { file: File | undefined }): JSX.Element {
  const download = (file: File): void => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <Button label={words.value.records.save} icon="share" isMain isOff={!file} run={() => file && download(file)} />
  );
}

/** A link to a file works only on this device, unless it is pasted into another copy of the page. */
function Link({ text }: { text: string | undefined }): JSX.Element {
  const { records } = words.value;
  return (
    <>
      <Copyable label={records.link} text={text} rows={2} />
      {location.protocol === "file:" && <p class="quiet">{records.linkFromDisk}</p>}
    </>
  );
}

export function ShareRecord({ tree: given }: { tree?: RecordTree }): JSX.Element {
  const { records, say } = words.value;
  const tree = given ?? analysis.tree.value;
  const node = given ? (lineThrough(given).nodes.at(-1) ?? 0) : analysis.node.value;
  const [format, setFormat] = useState<keyof typeof FORMATS>("KIF");
  const link = useAnswer(() => writeLink({ tree, node }), [tree, node]);
  const position = useAnswer(
    () => positionText(truncated(lineThrough(tree, node).game, pathTo(tree, node).length)),
    [tree, node],
  );
  const { value: written, cause } = useAnswer(() => writeFile(tree, format), [tree, format]);
  const omitted = written?.omissions.map((part) => lookUp(records.parts, part) ?? part) ?? [];
  return (
    <Dialog title={records.shareTitle} footer={<Save file={written?.file} />}>
      <Link text={link.value} />
      <Copyable label="SFEN" text={position.value} rows={position.value?.includes("\n") ? 3 : 2} />
      <Choice
        legend={records.format}
        options={Object.keys(FORMATS) as (typeof format)[]}
        value={format}
        onChange={setFormat}
        label={String}
      />
      <p class="omissions" role="status">
        {cause ? <span lang="en">{cause}</span> : omitted.length > 0 && say.omitted(format, omitted)}
      </p>
      {!cause && <Copyable label={records.record} text={written?.text} rows={6} />}
    </Dialog>
  );
}

export function ShareRules({ rules }: { rules: Rules }): JSX.Element {
  const { records } = words.value;
  const link = useAnswer(() => writeLink({ game: variantOf(rules) }), [rules]);
  const text = rules.definition ?? `[${rules.id}-copy:${rules.id}]\n`;
  return (
    <Dialog title={records.shareTitle} footer={<Save file={new File([text], `${rules.id}.ini`)} />}>
      <Link text={link.value} />
      <Copyable label="variants.ini" text={text} rows={7} />
      <p class="quiet">
        {records.forCommandLine} <code>raion play --variant-file {rules.id}.ini</code>
      </p>
    </Dialog>
  );
}
