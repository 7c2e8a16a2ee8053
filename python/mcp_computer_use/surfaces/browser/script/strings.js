// Tidying and comparing text.

// Single spaces are not matched, which makes it several times faster on a long text.
/** @param {string} text */
export const squeeze = (text) =>
  text
    .replace(/[\u200b\u00ad\p{Co}]/gu, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

/** @param {string} text */
export const hasWords = (text) => /[\p{L}\p{N}]/u.test(text);

/** @param {string} text */
export const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}|[\u00ad\u200b]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .toUpperCase();
