import type { ReactElement } from "react";
import { Button } from "../../../../views/web/page/button.js";

const MOST_LINES = 12;

interface Props {
  name: string;
  page: string;
  file: string;
  settle(keep: "page" | "file"): void;
}

/** Asks whose changes to keep, and shows the lines in which the two differ. */
export function Clash({ name, page, file, settle }: Props): ReactElement {
  const only = (text: string, other: string): string => {
    const known = new Set(other.split("\n"));
    const lines = text.split("\n").filter((line) => !known.has(line));
    const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more lines`] : [];
    return [...lines.slice(0, MOST_LINES), ...more].join("\n") || "No lines of its own.";
  };
  return (
    <dialog
      className="clash"
      aria-labelledby="clash-title"
      ref={(dialog) => void (dialog?.open === false && dialog.showModal())}
      onCancel={(event) => event.preventDefault()}
      onClose={({ currentTarget }) => currentTarget.showModal()}
    >
      {/* It takes the focus, so that a key meant for the map answers nothing. */}
      <h1 id="clash-title" tabIndex={-1}>
        {name} was changed by another program or tab
      </h1>
      <p>You have unsaved changes here too. Nothing has been overwritten.</p>
      <h2>Only in the file</h2>
      <pre>{only(file, page)}</pre>
      <h2>Only here</h2>
      <pre>{only(page, file)}</pre>
      <div>
        <Button onClick={() => settle("file")}>Load the file</Button>
        <p>Undo brings your version back.</p>
        <Button onClick={() => settle("page")}>Keep my version</Button>
        <p>The file is replaced when you next save.</p>
      </div>
    </dialog>
  );
}
