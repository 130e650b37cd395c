import {
  RenderedSVG,
  RenderMimeRegistry,
  renderSVG,
  standardRendererFactories,
  svgRendererFactory,
  type IRenderMime,
} from '@jupyterlab/rendermime';
import { marked } from 'marked';

/** SVG is shown as an image, where its scripts never run, so it needs no trust. */
class SvgImage extends RenderedSVG {
  override render({ data }: IRenderMime.IMimeModel): Promise<void> {
    return renderSVG({
      host: this.node,
      source: data[this.mimeType] as string,
      trusted: true,
      translator: this.translator,
    });
  }
}

const latexTypesetter: IRenderMime.ILatexTypesetter = {
  async typeset(element) {
    if (/\$|\\[[(]|\\begin/.test(element.textContent))
      (await import('./maths.ts')).typeset(element);
  },
};

/** No output is ever trusted, so these renderers sanitise all HTML. */
export function createRenderers(): RenderMimeRegistry {
  return new RenderMimeRegistry({
    initialFactories: [
      ...standardRendererFactories.filter(({ safe }) => safe),
      { ...svgRendererFactory, safe: true, createRenderer: (options) => new SvgImage(options) },
    ],
    latexTypesetter,
    markdownParser: { render: async (source) => marked.parse(source) },
  });
}
