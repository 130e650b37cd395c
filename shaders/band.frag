// Fills the span that a dense trace covers in each pixel column, with smooth edges.
precision highp float;

// A texel describes one pixel column. x and z are the top and the bottom of what the stroke covers
// wholly, and y and w are those of what its fringe touches.
uniform highp sampler2D spans;

varying vec3 vSpan; // the column as a texture coordinate, y in pixels, and the fringe
varying vec4 vColour;

void main() {
  float y = vSpan.y;
  float fringe = vSpan.z;
  vec4 span = texture2D(spans, vec2(vSpan.x, 0.5));
  vec2 cover = clamp(min(y - span.xy, span.zw - y) + 0.5, 0.0, 1.0);
  gl_FragColor = vColour * max(cover.x, fringe * cover.y);
}
