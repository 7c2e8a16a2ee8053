// The pickers that give a page a file's handle. It gets a file of its own storage, and what it writes is downloaded.

import { ask, download, wrap } from "./question.js";

const aborted = () => new DOMException("The user aborted a request.", "AbortError");

export function hookFilePickers() {
  wrap(window, "showSaveFilePicker", async (native, [options]) => {
    if (!navigator.userActivation.isActive) return native();
    const name = await ask("save", { title: String(options?.suggestedName ?? "") });
    if (!name) throw aborted();
    return handleFor(new File([], name));
  });
  wrap(window, "showOpenFilePicker", async (native, [options]) => {
    if (!navigator.userActivation.isActive) return native();
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: !!options?.multiple });
    await new Promise((resolve, reject) => {
      Object.assign(input, { onchange: resolve, oncancel: () => reject(aborted()) }).click();
    });
    return Promise.all([...(input.files ?? [])].map(handleFor));
  });
}

/** @param {File} file */
async function handleFor(file) {
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle("computer-use-files", { create: true });
  const handle = await folder.getFileHandle(file.name, { create: true });
  await file.stream().pipeTo(await handle.createWritable());
  wrap(handle, "createWritable", async (create) => downloading(await create(), handle));
  return handle;
}

/**
 * A stream of our own, since a pipe closes one without calling its `close`.
 * @param {FileSystemWritableFileStream} file @param {FileSystemFileHandle} handle
 */
function downloading(file, handle) {
  const stream = new WritableStream({
    write: (chunk) => file.write(chunk),
    abort: (reason) => file.abort(reason),
    async close() {
      await file.close();
      download(URL.createObjectURL(await handle.getFile()), handle.name);
    },
  });
  const { write, seek, truncate } = file;
  return Object.assign(stream, { write: write.bind(file), seek: seek.bind(file), truncate: truncate.bind(file) });
}
