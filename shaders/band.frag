precision highp float;

uniform vec4 colour;  // premultiplied
uniform float fringe; // the share of a column that the pen's outermost edge covers

varying vec4 vDepths;

void main() {
  vec2 cover = clamp(min(vDepths.xz, vDepths.yw), 0.0, 1.0);
  gl_FragColor = colour * max(cover.x, fringe * cover.y);
}
