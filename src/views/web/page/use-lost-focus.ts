import { type RefObject, useEffect, useRef } from "react";

/** For an element that takes the place of others: it also takes the focus, if that went with them. */
export function useLostFocus<Heir extends HTMLElement>(isWanted = true): RefObject<Heir | null> {
  const heir = useRef<Heir>(null);
  useEffect(() => {
    if (isWanted && document.activeElement === document.body) heir.current?.focus({ preventScroll: true });
  }, [isWanted]);
  return heir;
}
