const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1f5fd1"/>
<path d="M7 10l4.5 13L16 13l4.5 10L25 10" fill="none" stroke="#fff" stroke-width="2" stroke-linejoin="round"/>
<path d="M7 10h0M11.5 23h0M16 13h0M20.5 23h0" stroke="#fff" stroke-width="5.2" stroke-linecap="round"/>
<circle cx="25" cy="10" r="3" fill="#f0c05a"/>
</svg>`;

export const LOGO_URL: string = `data:image/svg+xml,${encodeURIComponent(LOGO)}`;
