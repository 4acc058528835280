# shellcheck shell=bash disable=SC2154
# Reads site.sh and refuses its mistakes, for submit and for the job scripts.

refuse() {
  echo "$*" >&2
  exit 2
}

site=$jobs/site.sh
! grep -q $'\r' "$site" || refuse "$site has Windows line ends; remove them with: sed -i 's/\\r//' '$site'"
# Otherwise the shell would skip the rest of the file, and go on without those settings.
"$BASH" -n "$site" || refuse "$site: mend that line; a setting is NAME=VALUE, with no space around the ="
# shellcheck source=jobs/site.sh
source "$site"

for name in stop_margin_seconds most_requeues; do
  [[ ${!name} =~ ^(0|[1-9][0-9]*)$ ]] || refuse "$site: $name is '${!name}'; give a whole number"
done
command -v "$sherd" >/dev/null || refuse "$site: there is no program '$sherd'; set sherd to its path"

# Options in quotes instead of brackets arrive as one word. A single option's value may hold spaces.
if ((${#sbatch_options[@]} == 1)) && [[ ${sbatch_options[0]} != *=*' '* || ${sbatch_options[0]} == *' -'* ]]; then
  read -ra sbatch_options <<<"${sbatch_options[0]}"
fi
