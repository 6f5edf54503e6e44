// The HTML of the reference lobby.

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const page = (content: string): string => `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reference casino</title>
<link rel="icon" href="data:,">
<style>
  body { margin: 0; height: 100dvh; display: grid; grid-template-rows: auto 1fr; font: 1rem/1.5 system-ui, sans-serif; }
  h1 { margin: 0; padding: 0.25rem 1rem; font-size: 1rem; color: white; background: #3b2a63; }
  p { margin: 1rem; }
  iframe { display: block; width: 100%; height: 100%; border: 0; }
</style>
<header><h1>Reference casino</h1></header>
<main>${content}</main>
</html>
`;

export const homePage = (lossLimit: number, realityCheckSeconds: number): string =>
  page(`<p>A session here may lose ${lossLimit} minor units, and has a reality check every ${realityCheckSeconds} seconds.</p>
<p><a href="play">Play</a></p>`);

export const framePage = (launchUrl: string): string =>
  page(`<iframe title="Baccarat" src="${escapeHtml(launchUrl)}"></iframe>`);

export const cannotFramePage = (launchUrl: string, origin: string): string =>
  page(`<p>The service does not let this lobby show the table in a frame. Add the lobby's origin to the brand's
<code>origins</code>, or start the service with <code>BACCARAT_FRAME_ANCESTORS=${escapeHtml(origin)}</code>.</p>
<p><a href="${escapeHtml(launchUrl)}">Play without a frame</a></p>`);
