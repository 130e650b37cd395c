export const SOFTWARE_RENDERER = /swiftshader|llvmpipe|basic render/i;

/** Whether the processor does the drawing, as on a remote desktop or a virtual machine. */
export function isSoftware(gl: WebGLRenderingContext): boolean {
  const renderer = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  return !!renderer && SOFTWARE_RENDERER.test(gl.getParameter(renderer));
}
