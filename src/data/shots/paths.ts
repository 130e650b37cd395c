/** The paths of files that were dropped or zipped together. They have `/` between their folders. */

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const CLUTTER =
  /(^|\/)((__MACOSX|\.git|\.ipynb_checkpoints)\/|(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)/;
const NOTE_NAME = /^(readme|licen[cs]e|copying|citation|changelog|notes?|\.git\w+)(\.txt)?$/i;
const NOTE_EXTENSION = /\.(md|rst|cff|pdf|html|png|jpe?g|gif|svg|py|ipynb|sh|md5|sha256)$/i;

/** Tells whether a file is one that an operating system or a tool leaves behind. */
export const isClutter = (path: string): boolean => CLUTTER.test(path);

/** Tells whether a file is one that people leave beside their data, such as a README, a plot or a script. */
export const isNote = (path: string): boolean =>
  NOTE_NAME.test(nameOf(path)) || NOTE_EXTENSION.test(path);
