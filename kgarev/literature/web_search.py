"""Web search through Tavily, as one more source of passages."""

from kgarev.errors import SearchError
from kgarev.literature.passages import Passage, cut
from kgarev.privacy.hosts import TAVILY_URL, remote_host
from kgarev.storage.text_files import encodable

_LONGEST_QUERY = 400
_LONGEST_PAGE = 4000


class Web:
    """The `PassageSource` of the web. A search that fails raises `SearchError`."""

    def __init__(self, key: str, url: str | None, timeout: float) -> None:
        self._key, self._url, self._timeout = key, url or TAVILY_URL, timeout
        self.searches = 0

    def search(self, query: str, synonyms: str, limit: int) -> list[Passage]:
        """A search engine has synonyms of its own, so the query goes as it is."""
        import requests
        from tavily import TavilyClient, errors

        self.searches += 1
        try:
            with requests.Session() as session:
                # A question goes to the host that the output names: by no redirect, and if that is this
                # machine, through no proxy.
                session.max_redirects, session.trust_env = 0, remote_host(self._url) is not None
                proxies = None if session.trust_env else {"http": "", "https": ""}
                client = TavilyClient(self._key, proxies=proxies, api_base_url=self._url, session=session)
                reply = client.search(query[-_LONGEST_QUERY:], max_results=limit, timeout=self._timeout)
            pages = [
                (hit["content"] or "", hit["url"], hit.get("title") or "") for hit in reply["results"][:limit]
            ]
            return [
                Passage(text, encodable(url), encodable(title), "web")
                for content, url, title in pages
                for text in cut(encodable(content[:_LONGEST_PAGE]))
            ]
        except errors.UsageLimitExceededError:
            cause = "is limiting the rate of requests; wait a minute, and ask again"
        except errors.InvalidAPIKeyError:
            cause = "refused the key; check TAVILY_API_KEY"
        except errors.ForbiddenError:
            cause = "refused the request; check the limits of your plan"
        except errors.TimeoutError:
            cause = f"did not reply within {self._timeout:g} s; ask again, or raise the setting timeout"
        except requests.ConnectionError:
            cause = "cannot be reached; check the network"
        except (
            errors.BadRequestError,
            requests.RequestException,
            AttributeError,
            KeyError,
            TypeError,
            ValueError,
        ):
            cause = "failed, or gave a reply that cannot be read; ask again later"
        raise SearchError(f"The web search service {cause}.")
