varying vec4 vColour;

void main() {
  gl_FragColor = vColour;
}
