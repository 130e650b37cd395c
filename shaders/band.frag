precision highp float;

// For each pixel column: the tops of what the pen covers wholly and of what it touches, then the bottoms.
uniform sampler2D spans;

varying vec3 vPlace;
varying vec4 vColour;

void main() {
  vec4 span = texture2D(spans, vec2(vPlace.x, 0.5));
  vec2 cover = clamp(min(vPlace.y - span.xy, span.zw - vPlace.y) + 0.5, 0.0, 1.0);
  gl_FragColor = vColour * max(cover.x, vPlace.z * cover.y);
}
