const UNITS = ['Bytes', 'KB', 'MB', 'GB', 'TB'];

export function formatFileSize(bytes: number): string {
  const inUnit = (power: number): number => Number((bytes / 1024 ** power).toFixed(2));
  let power = 0;
  while (power < UNITS.length - 1 && inUnit(power) >= 1024) power++;
  return `${inUnit(power)} ${UNITS[power]}`;
}
