import { type ReactElement, useEffect, useRef, useState } from "react";

interface Props {
  text: string;
  /** Each new value puts the cursor on its line. */
  goTo: { readonly line: number } | undefined;
  /** With `amend`, it goes on from the last change. */
  type(text: string, amend: boolean): Promise<void>;
}

/** The file's own text, to read and to change. */
export function Source({ text, goTo, type }: Props): ReactElement {
  const box = useRef<HTMLTextAreaElement>(null);
  // The text is taken a moment after it is typed, and the box must not fall back in between.
  const [typed, setTyped] = useState<string>();
  const lastTyped = useRef<string>(undefined);
  useEffect(() => {
    const area = box.current;
    if (goTo === undefined || area === null) return;
    const lines = area.value.split("\n");
    const start = lines.slice(0, goTo.line - 1).reduce((length, line) => length + line.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[goTo.line - 1]?.length ?? 0));
    area.scrollTop = (area.scrollHeight * goTo.line) / lines.length - area.clientHeight / 2;
  }, [goTo]);
  const onChange = async ({ target: { value } }: { target: HTMLTextAreaElement }): Promise<void> => {
    const amend = lastTyped.current === (typed ?? text);
    lastTyped.current = value;
    setTyped(value);
    await type(value, amend);
    setTyped((latest) => (latest === value ? undefined : latest));
  };
  return (
    <textarea
      ref={box}
      className="source"
      aria-label="The level's text"
      wrap="off"
      spellCheck={false}
      value={typed ?? text}
      onChange={onChange}
      onBlur={() => {
        lastTyped.current = undefined;
      }}
    />
  );
}
