import { downloaded } from './graphsPage.ts';
import { isNear, Picture } from './pictures.ts';
import { button } from './wizardPage.ts';

export const drawing = (page) => page.getByRole('application', { name: 'Drawing' });
export const pixels = async (page, colour) =>
  (await Picture.ofScreen(drawing(page))).where(isNear(colour, 30)).length;
export const exported = async (page) =>
  JSON.parse((await downloaded(page, () => button(page, 'Export to file').click())).toString());
export const FAULT = '#e0211b';
export const SEPARATRIX = '#5b21b6';

/** At the first view a millimetre is a pixel, with the origin 50 from the bottom left corner. */
export async function pointerOn(page) {
  const { x, y, height } = (await drawing(page).boundingBox())!;
  const at = ([r, z]) => [x + 50 + r, y + height - 50 - z] as const;
  return {
    async draw(element, ...places) {
      await button(page, element).click();
      for (const place of places) await page.mouse.click(...at(place));
    },
    async drag(from, to) {
      await page.mouse.move(...at(from));
      await page.mouse.down();
      await page.mouse.move(...at(to), { steps: 3 });
      await page.mouse.up();
    },
  };
}
