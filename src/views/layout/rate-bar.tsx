import type { ReactElement } from "react";

/** A bar from 0 to 1, with whiskers at the ends of the interval if there is one. Its styles are in theme.ts. */
export function RateBar({ rate, low, high }: { rate: number; low?: number; high?: number }): ReactElement {
  const [end, left, right] = [rate, low, high].map((share = 0) => `${(100 * share).toFixed(2)}%`);
  return (
    <svg className="rate-bar" height="16" aria-hidden="true">
      <rect className="track" y="3" width="100%" height="10" rx="2" />
      <rect className="fill" y="3" width={end} height="10" rx="2" />
      {low !== undefined && (
        <>
          <line x1={left} x2={right} y1="8" y2="8" />
          <line x1={left} x2={left} y2="16" />
          <line x1={right} x2={right} y2="16" />
        </>
      )}
    </svg>
  );
}
