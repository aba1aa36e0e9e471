declare module 'swagger-ui-dist/swagger-ui-es-bundle.js' {
  export default function SwaggerUi(options: {
    dom_id: string;
    url: string;
    validatorUrl: null;
    filter: boolean;
    tagsSorter(a: string, b: string): number;
  }): void;
}
