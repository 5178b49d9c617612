import type { ComponentProps, ReactElement } from "react";

const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  back: "M4 3v10M12 4L7 8l5 4z",
  step: "M12 3v10M4 4l5 4-5 4z",
  fork: "M4 14V2M4 10c0-4 8-1 8-7M9.5 5L12 2.5 14.5 5",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h5M8 8h6M8 11h5",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M10.5 10.5L14 14",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h4",
  hint: "M6 14h4M6 11.5c0-2-2-2.5-2-5.5a4 4 0 018 0c0 3-2 3.5-2 5.5z",
  help: "M5 5.5a3 3 0 116 0c0 2.2-3 2.3-3 5M8 13.5v.1",
  close: "M4 4l8 8M12 4l-8 8",
  follow: "M8 4a4 4 0 100 8 4 4 0 000-8M8 1v4M8 11v4M1 8h4M11 8h4",
};

/** One of the icons above, or else the path `d`. */
export function Icon({ name, d }: { name?: keyof typeof PATHS; d?: string }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={name ? PATHS[name] : d} />
    </svg>
  );
}

type Props = ComponentProps<"button"> & { icon?: keyof typeof PATHS };

/** A disabled one does nothing, but keeps the focus. */
export function Button({ icon, disabled, onClick, children, ...rest }: Props): ReactElement {
  return (
    <button type="button" aria-disabled={disabled} onClick={disabled ? undefined : onClick} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, shortcut, ...rest }: Props & { label: string; shortcut?: string }): ReactElement {
  return <Button className="bare" aria-label={label} title={shortcut ? `${label} (${shortcut})` : label} {...rest} />;
}
