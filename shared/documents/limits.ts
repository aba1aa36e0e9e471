const MB = 1_000_000;

/** As docs/documents.md states them. */
export const DOCUMENT_LIMITS = {
  fileBytes: 20 * MB,
  /** A tablet unpacks a picture whole, at four bytes a pixel. */
  pixels: 50_000_000,
  siteBytes: 2000 * MB,
  siteCount: 2000,
  /** Of machine, that one document is on. */
  types: 50,
  tabletBytes: 200 * MB,
  /** What a tablet leaves free for its outbox and photos. */
  tabletSpareBytes: 100 * MB,
  pieceBytes: MB,
};
