export function address(path: string): string {
  return `${path}${location.search}`;
}

/** A GET, or with a body a POST. If it fails, the error says why in words for the user. */
export async function ask(path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const request = { signal, ...(body && { method: "POST", body: JSON.stringify(body) }) };
  const response = await fetch(address(path), request).catch(() => {
    throw new Error("Warren has stopped, or cannot be reached.");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}
