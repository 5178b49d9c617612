export function jsonLine(value: object): string {
  // JSON leaves these control characters as they are, and a terminal would obey them.
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\u007f-\u009f]/g, escaped)}\n`;
}
