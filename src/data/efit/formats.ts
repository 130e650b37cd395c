/** The text files of EFIT. A file that is opened alone is a series of one. */
import type { Format } from '../containers/container.ts';
import { headOf } from '../containers/text.ts';
import { isGeqdsk } from './geqdskHeader.ts';
import { checkTextSize } from './limits.ts';
import { openEfitSeries } from './series.ts';

export const geqdskFormat: Format = {
  name: 'G-EQDSK',
  matches: (file) => isGeqdsk(headOf(file)),
  open(file) {
    checkTextSize(file.size);
    return openEfitSeries([{ name: '', read: () => file.read(0, file.size) }]);
  },
};
