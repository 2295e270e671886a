import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../../state/dialogs";
import { words } from "../../state/settings";
import { IconButton } from "../parts/controls";
import { Notices } from "../parts/notices";

export function Dialog({
  title,
  footer,
  children,
}: {
  title: string;
  footer?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const isOnBackdrop = useRef(false);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog
      ref={element}
      aria-labelledby={heading}
      onClose={closeDialog}
      onPointerDown={({ target }) => (isOnBackdrop.current = target === element.current)}
      onClick={({ target }) => target === element.current && isOnBackdrop.current && closeDialog()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <IconButton label={words.value.close} icon="close" run={closeDialog} />
      </header>
      <Notices />
      <div class="dialog-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}
