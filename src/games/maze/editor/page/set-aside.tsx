import type { ReactElement } from "react";
import { quote } from "../../../../core/words.js";
import { Button } from "../../../../views/web/page/button.js";
import type { Desk } from "./desk.js";
import type { LeftDraft } from "./drafts.js";

interface Props {
  desk: Desk;
  left: readonly LeftDraft[];
  recover(draft: LeftDraft): void;
  discard(draft: LeftDraft): void;
}

/** Unsaved work that is out of sight: what closed tabs left, and text that the level did not take. */
export function SetAside({ desk, left, recover, discard }: Props): ReactElement {
  const { level, selected } = desk;
  const shownOwners = selected ? [level.identityOf(selected)] : ["level", "options"];
  const refused = desk.typing.filter(
    ({ owner, refusal }) => refusal !== undefined && !shownOwners.some((shown) => shown === owner),
  );
  return (
    <>
      {left.map((draft) => (
        <p key={draft.key} className="banner row wraps" role="alert">
          Unsaved changes {draft.time ? `from ${new Date(draft.time).toLocaleString()}` : "from last time"} are waiting.
          <Button onClick={() => recover(draft)}>Open them</Button>
          <Button onClick={() => confirm("Discard these unsaved changes for good?") && discard(draft)}>
            Discard them
          </Button>
        </p>
      ))}
      {refused.map((typing) => {
        const { owner, field, text, refusal } = typing;
        const thing = typeof owner === "number" ? level.thingOf(owner) : undefined;
        return (
          <p key={`${owner} ${field}`} className="banner row wraps" role="alert">
            The {field} {thing ? `${quote(text)} for ${level.label(thing)}` : `"${text}"`} is not saved. {refusal}
            {thing && <Button onClick={() => desk.select(thing, true)}>Show it</Button>}
            <Button onClick={() => desk.type(typing, undefined)}>Discard it</Button>
          </p>
        );
      })}
    </>
  );
}
