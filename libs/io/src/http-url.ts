// The checks of URLs that settings, requests and commands share. Each returns undefined for a text that does not fit.

/** `URL` alone would also take `http:host`, and would silently drop control characters. */
export function parseHttpUrl(text: string): URL | undefined {
  return /^https?:\/\/[^\p{Cc}\p{Cs}]+$/iu.test(text) ? (URL.parse(text) ?? undefined) : undefined;
}

/** Reads a URL to which paths will be added. It has no user, query or fragment, and loses any slash at its end. */
export function parseBaseUrl(text: string): string | undefined {
  const url = parseHttpUrl(text);
  return url && url.href === url.origin + url.pathname ? url.href.replace(/\/+$/, '') : undefined;
}

/** Reads an origin for a header, where a `*`, `;` or `,` in the host would have a meaning of its own. */
export function parseOrigin(text: string): string | undefined {
  const url = parseHttpUrl(text);
  const isOrigin = url && url.href === `${url.origin}/` && /^[\w.:[\]-]{1,260}$/.test(url.host);
  return isOrigin ? url.origin : undefined;
}
