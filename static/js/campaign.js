// The script of a campaign's pages, whose HTML stays plain links and forms.
// Every module that they share is named here, so that a browser fetches them all at once.
import "./vendor/idiomorph.esm.js";
import "./buttons.js";
import "./dialog.js";
import "./fields.js";
import "./forms.js";
import "./inline.js";
import "./keys.js";
import "./live.js";
import "./morph.js";
import "./notices.js";
import "./page.js";
import "./requests.js";
import "./rows.js";
import "./search.js";
import "./slots.js";
import "./steps.js";
import "./tabs.js";
import "./ticks.js";
import "./waiting.js";
import "./writes.js";
