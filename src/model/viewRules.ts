/** The limits of saved views. Lengths are in characters. */

/** A workspace can share this many views, and an account can have as many personal ones. */
export const MAX_VIEWS = 200;
export const MAX_VIEW_NAME_LENGTH = 200;
/** Node refuses a request whose address and headers pass 16 KiB, so a longer view could not be reloaded. */
export const MAX_VIEW_QUERY_LENGTH = 14_000;
export const MAX_VIEW_FILES = 100;
export const MAX_VIEW_CARDS = 300;
/** This limits the layout as JSON. */
export const MAX_VIEW_LAYOUT_LENGTH = 40_000;
/** This limits the thumbnail as base64. */
export const MAX_THUMBNAIL_LENGTH = 100_000;
