// Runs in a thread of its own, because only ending the thread stops PDF.js on a file that keeps it busy.
import { parentPort, workerData } from "node:worker_threads";
import { getDocumentProxy } from "unpdf";

async function piecesOf(document, number) {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  return items
    .filter((item) => item.str)
    .map(({ str, width, transform: [a, b, c, d, x, y] }) => {
      return { text: str, x, y, width, size: Math.hypot(c, d), upright: Math.abs(a) >= Math.abs(b) };
    });
}

async function read({ bytes, maxPages, maxCharacters }) {
  const document = await getDocumentProxy(bytes, { verbosity: 0 });
  if (document.numPages > maxPages) return { fault: "pages" };
  const pages = [];
  let characters = 0;
  for (let number = 1; number <= document.numPages; number++) {
    const pieces = await piecesOf(document, number);
    for (const piece of pieces) characters += piece.text.length;
    if (characters > maxCharacters) return { fault: "characters" };
    pages.push(pieces);
  }
  return { pages };
}

const faultOf = (error) => ({ fault: error?.name === "PasswordException" ? "password" : "damaged" });
parentPort.postMessage(await read(workerData).catch(faultOf));
