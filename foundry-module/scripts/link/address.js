/** Pairing codes, and what a browser's rules say about reaching the address in one. */

const CODE = /(?:ws|http)(s?):\/\/([^/#]+)((?:\/[^#]*)?\/tables\/[^/#]+)\/?#([\w.~-]+)/i;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE = /^((10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|[^.]+|.+\.local)$/;

/** @param {string} host */
const isLocal = (host) => LOOPBACK.test(host) || PRIVATE.test(host);

/**
 * Split a code into its public address and its token. Chat programs add quotes and line breaks.
 * @param {string} pasted
 */
export function parseCode(pasted) {
  const [, secure, host, path, token] = CODE.exec(pasted.replace(/\s/g, "")) ?? [];
  const address = token && URL.parse(`ws${secure.toLowerCase()}://${host}${path}`)?.href;
  return address ? { address, token } : null;
}

/**
 * Whether every browser forbids `page` to open `address`.
 * @param {string} address @param {{protocol: string}} page
 */
export function isMixedContent(address, page) {
  const { protocol, hostname } = new URL(address);
  return page.protocol === "https:" && protocol === "ws:" && !LOOPBACK.test(hostname);
}

/**
 * Whether a player should try the address. The GM's own computer or network is not theirs when Foundry is
 * elsewhere, and trying would only make their browser ask for a permission.
 * @param {string} address @param {{protocol: string, hostname: string}} page
 */
export function isWorthTrying(address, page) {
  const { hostname } = new URL(address);
  if (LOOPBACK.test(hostname)) return LOOPBACK.test(page.hostname);
  return !isMixedContent(address, page) && (!isLocal(hostname) || isLocal(page.hostname));
}

/**
 * Browsers do not say why a socket failed, so list what could be the cause, likeliest first.
 * @param {string} address @param {{protocol: string, hostname: string}} page @param {string} userAgent
 */
export function likelyCauses(address, page, userAgent) {
  if (isMixedContent(address, page)) return ["MixedContent"];
  const { protocol, hostname } = new URL(address);
  const secure = page.protocol === "https:";
  const inward = isLocal(hostname) && !isLocal(page.hostname);
  const chromium = userAgent.includes("Chrome/");
  if (secure && protocol === "ws:" && !chromium && userAgent.includes("Safari/")) return ["Safari"];
  return [
    LOOPBACK.test(hostname) ? "NotRunningHere" : "NotRunning",
    ...(inward ? [secure ? "LocalNetwork" : "PublicHttp"] : []),
    ...(protocol === "wss:" ? ["Certificate"] : []),
  ];
}
