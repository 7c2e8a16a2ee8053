// The file that a document was made from.

/**
 * In base64, or null if it is too large or not to be had.
 * @param {number} most
 */
export async function ownBytes(most) {
  const response = await fetch(location.href, { cache: "force-cache" }).catch(() => null);
  if (!response?.ok || Number(response.headers.get("Content-Length")) > most) {
    await response?.body?.cancel();
    return null;
  }
  const blob = await response.blob();
  if (blob.size > most) return null;
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result).split(",").at(-1);
}
