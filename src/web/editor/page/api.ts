/** The server refused, and said why. Any other error means that it could not be reached. */
class Refused extends Error {}

export function address(path: string): string {
  return `${path}${location.search}`;
}

/** A GET, or with a body a POST. */
export async function ask(path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(address(path), { signal, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  if (!response.ok) throw new Refused((await response.text()).trim());
  return response;
}

export function trouble(error: unknown): string {
  return error instanceof Refused ? error.message : "Warren has stopped, or cannot be reached.";
}
