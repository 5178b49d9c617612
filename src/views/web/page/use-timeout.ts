import { useEffect, useEffectEvent } from "react";

/** Calls `expire` once `value` has stayed the same for a while. Undefined never expires. */
export function useTimeout(value: unknown, ms: number, expire: () => void): void {
  const onExpiry = useEffectEvent(expire);
  useEffect(() => {
    const timer = value === undefined ? undefined : setTimeout(onExpiry, ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
}
