import 'swagger-ui-dist/swagger-ui.css';
import SwaggerUi from 'swagger-ui-dist/swagger-ui-es-bundle.js';
import { API_ROOT } from '../../shared/api/endpoint.ts';

SwaggerUi({
  dom_id: '#root',
  url: `${API_ROOT}/openapi.json`,
  // With no validator, it calls no other origin.
  validatorUrl: null,
  // It draws only the part of a long list that is in sight, so the browser cannot search it.
  filter: true,
  tagsSorter: (a: string, b: string) => Number(b === 'sync') - Number(a === 'sync'),
});
