"use strict";
{{ assets("scripts/page.js", "scripts/board.js", "scripts/replay.js") }}
{% for name in ("patching", "live", "filling") %}{% include "live/scripts/%s.js" % name %}{% endfor %}
