// A strip with two corners on the centre line of each pixel column.
precision highp float;

attribute vec2 position; // device pixels from the viewport's top left corner
attribute vec4 spans;    // top and bottom of what the pen covers wholly, then of what it touches

uniform vec2 toClip;     // clip space per device pixel

varying vec4 vDepths;    // how far inside each of those four edges a pixel lies

void main() {
  vDepths = (position.y - spans) * vec4(1.0, -1.0, 1.0, -1.0) + 0.5;
  gl_Position = vec4(position * toClip - sign(toClip), 0.0, 1.0);
}
