// Colours the pixels within a capsule's radius of its segment, with an edge one pixel soft.
precision highp float;

varying vec4 vCapsule; // the pixel's offset along and across the segment, its length, its radius
varying vec4 vColour;

void main() {
  float fromAxis = length(vec2(vCapsule.x - clamp(vCapsule.x, 0.0, vCapsule.z), vCapsule.y));
  gl_FragColor = vColour * clamp(vCapsule.w + 0.5 - fromAxis, 0.0, 1.0);
}
