import type { JSX } from "preact";
import { dismiss, notices } from "../../notices";
import { words } from "../../state/settings";
import { Button, IconButton } from "./controls";

export function Notices(): JSX.Element {
  const { notices: texts, close, bringBack } = words.value;
  return (
    <div class="notices" role="alert">
      {notices.value.map(({ topic, cause, undo }) => (
        <div class="notice" key={topic} data-topic={topic}>
          <p>
            {texts[topic]} {cause && <small lang="en">{cause}</small>}
          </p>
          {undo && (
            <Button
              label={bringBack}
              run={() => {
                undo();
                dismiss(topic);
              }}
            />
          )}
          <IconButton label={close} icon="close" run={() => dismiss(topic)} />
        </div>
      ))}
    </div>
  );
}
