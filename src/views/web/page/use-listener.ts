import { useEffectEvent, useLayoutEffect } from "react";

/** Listens on the window. With `capture`, it hears an event before the elements and the other listeners do. */
export function useListener<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
  capture = true,
): void {
  const hear = useEffectEvent(listener);
  useLayoutEffect(() => {
    addEventListener(type, hear, capture);
    return () => removeEventListener(type, hear, capture);
  }, [type, capture]);
}
