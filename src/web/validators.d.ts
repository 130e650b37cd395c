declare module '*?validators' {
  const validators: Record<`${string}Schema`, import('ajv').ValidateFunction>;
  export default validators;
}
